// Package example builds the example engines for tests.
package example

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/testkit/testenv"
	"github.com/sentei/sentei/learn/export/kit"
)

// Sources returns the files of the example in a language, "c" or "rust", with its kit.
// Edits are pairs of a text that its sources hold, and what replaces that.
func Sources(t *testing.T, language string, edits ...string) map[string]string {
	t.Helper()
	folder, kitFile := "engine", "sentei.h"
	if language == "rust" {
		folder, kitFile = "engine-rust", "sentei.rs"
	}
	source := filepath.Join(testenv.ModuleRoot(t), "examples", folder)
	files, all := map[string]string{}, ""
	for _, pattern := range []string{"*.[ch]", "*.rs", "Makefile"} {
		paths, _ := filepath.Glob(filepath.Join(source, pattern))
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			files[filepath.Base(path)] = strings.NewReplacer(edits...).Replace(string(text))
			all += string(text)
		}
	}
	for i := 0; i < len(edits); i += 2 {
		if !strings.Contains(all, edits[i]) {
			t.Fatalf("the example has no %q to edit", edits[i])
		}
	}
	var written bytes.Buffer
	if err := kit.Source(&written, language, "chess"); err != nil {
		t.Fatal(err)
	}
	files[kitFile] = written.String()
	return files
}

// Build makes the example from its Sources, in a new folder, and returns the program.
func Build(t *testing.T, language string, edits ...string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range Sources(t, language, edits...) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if language == "rust" {
		Make(t, dir, "RUSTC="+testenv.Program(t, "rustc"), "RUSTFLAGS=-C opt-level=1 -D warnings")
	} else if Make(t, dir, "CC="+testenv.Program(t, "gcc"), "CFLAGS=-std=c99 -O1"); len(edits) == 0 {
		Make(t, dir, "CFLAGS=-std=c99 -Wall -Wextra -Wpedantic -Werror -fsyntax-only")
	}
	return filepath.Join(dir, "engine")
}

// Make runs make in a folder.
func Make(t *testing.T, dir string, args ...string) {
	t.Helper()
	build := exec.Command(testenv.Program(t, "make"), append([]string{"-C", dir}, args...)...)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
}
