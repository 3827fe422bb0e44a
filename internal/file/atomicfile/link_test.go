//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteThroughALinkKeepsTheLinkAndTheMode(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, []byte("old"), 0o600), os.Symlink(target, link),
		WriteBytes(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	content, _ := os.ReadFile(target)
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o600 || string(content) != "new" {
		t.Errorf("the target holds %q, with %v and error %v", content, info, err)
	}
}
