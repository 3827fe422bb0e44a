//go:build unix

package revision

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/sentei/sentei/internal/testkit/gittest"
)

func TestABenchThatWasMissedIsTakenWhenItIsNeeded(t *testing.T) {
	repo, count := gittest.New(t), filepath.Join(t.TempDir(), "count")
	repo.Commit("Start", map[string]string{"engine": "#!/bin/sh\ncat '" + count + "'\n"})
	source := Source{Revision: "main", Repo: repo.Dir, Build: "cp engine $EXE; chmod +x $EXE"}
	cache := Cache{Dir: t.TempDir(), NeedsBench: true}
	if _, err := cache.Build(t.Context(), source); err == nil {
		t.Error("an engine without a bench was built")
	}
	if err := os.WriteFile(count, []byte("77 nodes 1 nps\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, cache.NeedsBench = range []bool{true, false} {
		if engine, err := cache.Build(t.Context(), source); err != nil || engine.Bench != 77 {
			t.Errorf("built %+v, error %v", engine, err)
		}
	}
}
