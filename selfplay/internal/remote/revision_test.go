package remote

import (
	"os"
	"strings"
	"testing"

	"github.com/sentei/sentei/internal/work"
)

func TestAWorkerTakesFilesOnlyForNetworksAndBooks(t *testing.T) {
	w, blobs := Worker{Scratch: t.TempDir()}, work.Blobs{}
	files := map[string]string{"nn.nnue": blobs.Add([]byte("weights"))}
	path, err := w.receiveData("EvalFile", files, blobs)
	if data, _ := os.ReadFile(path); err != nil || string(data) != "weights" || !strings.HasPrefix(path, w.Scratch) {
		t.Errorf("%s holds %q, error %v", path, data, err)
	}
	for _, option := range []string{"Plugin", "Debug Log File", "EvalSaveDir"} {
		if _, err := w.receiveData(option, files, blobs); err == nil {
			t.Errorf("%s took a file", option)
		}
	}
}
