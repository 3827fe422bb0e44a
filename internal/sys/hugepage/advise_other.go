//go:build !linux

package hugepage

func advise([]byte) {}

func granted(int) bool { return true }
