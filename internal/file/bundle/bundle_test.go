package bundle

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"testing"
)

func TestAFolderArrivesUnderAPlainName(t *testing.T) {
	dir := t.TempDir()
	path, err := Bundle{"a b\n;/nn.bin": {1}, "a b\n;/more/book": {2}, "a b\n;/.git/x": {3}}.Write(dir)
	if err != nil || path != filepath.Join(dir, "a_b__") {
		t.Fatal(path, err)
	}
	if b, err := Read(path); !reflect.DeepEqual(b, Bundle{"a_b__/nn.bin": {1}, "a_b__/more/book": {2}}) {
		t.Error(b, err)
	}
	if err := os.Truncate(filepath.Join(path, "nn.bin"), Largest); err != nil {
		t.Fatal(err)
	}
	if _, err := Read(path); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}

func TestNoNameLeadsOutOfTheFolder(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"", ".", "../x", "a/../../x", `a\..\..\x`, filepath.Join(dir, "x")} {
		if _, err := (Bundle{name: {1}}).Write(filepath.Join(dir, "inner")); err == nil {
			t.Errorf("%q was written", name)
		}
	}
}
