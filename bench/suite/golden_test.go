package suite

import (
	"os"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/player/searchpool"
)

// goldenRun has a player try so many problems. The journal in testdata holds the
// first two, solved, and must never be written again.
func goldenRun(t *testing.T, dir string, count int, player script) Player {
	t.Helper()
	game, member := chess.Game(), player.member()
	member.Identity = []journal.Setting{{Name: "limits", Value: "depth 3"}}
	problems := load(t, game, strings.Repeat(ladder+" bm Ra7; c0 \"Ra7=10, Rb7=4\";\n", count), LoadOptions{})
	r, err := Run(t.Context(), game, problems, []searchpool.Player{member},
		Options{Dir: dir, Source: []journal.Setting{{Name: "--mate", Value: "0"}}})
	if err != nil {
		t.Fatal(err)
	}
	return r.Players[0]
}

func TestVersion1JournalStillResumes(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/v1")); err != nil {
		t.Fatal(err)
	}
	if p := goldenRun(t, dir, 3, script{moves: "b1b7"}); p.Solved != 2 || p.Total != 3 || p.Points != 10+10+4 {
		t.Errorf("the continued run gives %+v", p)
	}
}
