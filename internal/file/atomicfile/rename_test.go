package atomicfile

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAFileThatIsBeingReadIsReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "plan")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(200*time.Millisecond, func() { reader.Close() })
	err = WriteBytes(path, []byte("new"))
	if text, _ := os.ReadFile(path); err != nil || string(text) != "new" {
		t.Errorf("the file holds %q, and the error is %v", text, err)
	}
}
