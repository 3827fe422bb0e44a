package atomicfile

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// requireOnly checks the file's content, and that nothing is left beside it.
func requireOnly(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q, %v, want %q", got, err, want)
	}
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v, %v, want one file", entries, err)
	}
}

func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model")
	if err := os.WriteFile(path, []byte("old content"), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

// spill writes more than the buffer holds, so that some reaches the disk.
func spill(w io.Writer) error {
	_, err := w.Write(bytes.Repeat([]byte("x"), 1<<17))
	return err
}

func TestWriteMakesFolders(t *testing.T) {
	path := filepath.Join(t.TempDir(), "runs", "first", "model")
	if err := WriteBytes(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	requireOnly(t, path, "new")
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o644 {
		t.Errorf("the mode is %v, want a file that others can read", info.Mode())
	}
}

func TestWriteReplacesALongerFile(t *testing.T) {
	for _, content := range []string{"new", ""} {
		path := oldFile(t)
		if err := WriteBytes(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
		requireOnly(t, path, content)
	}
}

func TestReadersSeeTheOldFileUntilTheEnd(t *testing.T) {
	path := oldFile(t)
	err := Write(path, func(w io.Writer) error {
		err := spill(w)
		if got, _ := os.ReadFile(path); string(got) != "old content" {
			t.Errorf("while writing, the file holds %d other bytes", len(got))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	requireOnly(t, path, strings.Repeat("x", 1<<17))
}

func TestAnErrorKeepsTheOldFile(t *testing.T) {
	path, cause := oldFile(t), errors.New("no more samples")
	err := Write(path, func(w io.Writer) error { return errors.Join(spill(w), cause) })
	if !errors.Is(err, cause) {
		t.Errorf("the error is %v, want %v", err, cause)
	}
	requireOnly(t, path, "old content")
}

func TestAPanicKeepsTheOldFile(t *testing.T) {
	path := oldFile(t)
	defer func() {
		if recover() == nil {
			t.Error("the panic was swallowed")
		}
		requireOnly(t, path, "old content")
	}()
	_ = Write(path, func(w io.Writer) error { panic(spill(w)) })
}

func TestAnErrorAboutAnotherFileKeepsItsName(t *testing.T) {
	path := oldFile(t)
	err := Write(path, func(io.Writer) error {
		_, err := os.ReadFile(path + "-input")
		return err
	})
	if !errors.Is(err, os.ErrNotExist) || !strings.Contains(err.Error(), "model-input") {
		t.Errorf("the error is %v, want one about the missing input", err)
	}
}

func TestErrorsNameTheUsersFile(t *testing.T) {
	for _, path := range []string{t.TempDir(), filepath.Join(oldFile(t), "model")} {
		if err := WriteBytes(path, nil); err == nil || !strings.HasPrefix(err.Error(), "write "+path+": ") {
			t.Errorf("the error is %v, want one that names %s", err, path)
		}
	}
}

func TestAFailedRenameLeavesNoTemporaryFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "model")
	err := Write(path, func(io.Writer) error { return os.Mkdir(path, 0o755) })
	if err == nil || !strings.HasPrefix(err.Error(), "write "+path+": ") {
		t.Errorf("the error is %v, want one that names %s", err, path)
	}
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v, %v, want only what was in the way", entries, err)
	}
}
