package player

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnotherBuildDoesNotServeAsThisOne(t *testing.T) {
	own, err := os.Executable()
	if err != nil || checkOwnProgram(own) != nil {
		t.Fatal(err, checkOwnProgram(own))
	}
	other := filepath.Join(t.TempDir(), "sentei")
	if err := os.WriteFile(other, []byte("rebuilt"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := checkOwnProgram(other); err == nil || !strings.Contains(err.Error(), other+" has changed") {
		t.Errorf("error %v", err)
	}
}
