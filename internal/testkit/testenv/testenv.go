// Package testenv finds what some tests need from outside the repository, and
// skips those tests with a reason when it is missing.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Data returns the path of a reference file or folder, such as
// "shogi/perft.tsv". The data is in $REFERENCE_DATA, or else in shared/data
// beside the repository.
func Data(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("REFERENCE_DATA")
	if root == "" {
		root = filepath.Join(ModuleRoot(tb), "..", "shared", "data")
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("needs the reference file %s; set REFERENCE_DATA to its folder", name)
	}
	return path
}

// Program returns the path of an outside program, such as an engine.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	// Debian keeps engines and servers in folders that are often not on the PATH.
	for _, candidate := range []string{name, "/usr/games/" + name, "/usr/sbin/" + name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	tb.Skipf("needs the program %s", name)
	return ""
}

// Exhaustive reports whether $EXHAUSTIVE asks for the long form of the tests
// that normally check a sample of their cases.
func Exhaustive() bool { return os.Getenv("EXHAUSTIVE") != "" }

// ModuleRoot returns the folder of the module that is being tested.
func ModuleRoot(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			tb.Fatal("no go.mod above the working folder")
		}
		dir = filepath.Dir(dir)
	}
}
