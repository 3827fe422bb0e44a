package selfplay

import (
	"strings"
	"testing"

	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

func TestAnEngineThatRemembersGetsANewProcessForEachGame(t *testing.T) {
	var log strings.Builder
	o := cheapMatch(t, 1, "cmd="+testenv.Program(t, "fairy-stockfish"), "hand")
	o.Log, o.Adjudication.MaxPlies = &log, 16
	playMatch(t, shogi.Game(), o)
	processes := map[string]bool{}
	for line := range strings.Lines(log.String()) {
		if strings.Contains(line, "> usinewgame") {
			processes[strings.Fields(line)[1]] = true
		}
	}
	if len(processes) != 2 {
		t.Errorf("two games were played by %v", processes)
	}
}
