//go:build unix

package revision

import "os/exec"

// shellCommand runs the user's own command line. Nothing else is ever put into it.
func shellCommand(line string) *exec.Cmd { return exec.Command("/bin/sh", "-c", line) }
