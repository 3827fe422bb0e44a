package builds

import "os"

// removeAfterKill leaves that to the next run.
func removeAfterKill(string) (dismiss func()) { return func() {} }

// Windows removes no file that is open, so a copy needs no mark.
func markInUse(*os.File) {}
func inUse(string) bool  { return false }

func changeMark(string) int64 { return 0 }
