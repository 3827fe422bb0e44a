package protocol

import (
	"encoding/hex"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/search"
)

func declaring(name string, options ...string) Config {
	lines := "option name " + strings.Join(options, "\noption name ")
	return fake("name="+name, "declare="+hex.EncodeToString([]byte(lines)))
}

func TestUSIHashIsSentWithoutADeclaration(t *testing.T) {
	config := declaring("Plain", "Depth type spin default 3 min 1 max 9")
	wantPhrases(t, sit(t, shogi.Game(), config).received(), "setoption name USI_Hash value 64\nisready")
	if sent := sit(t, chess.Game(), config).received(); strings.Contains(sent, "Hash") {
		t.Errorf("a UCI engine received:\n%s", sent)
	}
	config.Options = []Setting{{"Hash", "8"}}
	wantPhrases(t, sit(t, shogi.Game(), config).received(), "setoption name USI_Hash value 8\nisready")
}

func TestAnOptionInShiftJISCanBeSet(t *testing.T) {
	// The last byte of 表 is a backslash.
	const name = "\x92\xe8\x90\xd5\x81\x40\x95\x5c"
	const plain, ranging = "\x8b\x8f\x94\xf2\x8e\xd4", "\x90\x55\x94\xf2\x8e\xd4"
	config := declaring("%8f%ab%8a%fb", name+" type combo default "+plain+" var "+plain+" var "+ranging)
	config.Options = []Setting{{"定跡　表", "振飛車"}}
	table := sit(t, shogi.Game(), config)
	wantPhrases(t, table.engine.Name(), "将棋")
	wantPhrases(t, table.received(), "setoption name "+name+" value "+ranging+"\n")

	config = declaring("UTF-8", "定跡　表 type combo default 居飛車 var 居飛車 var 振飛車")
	config.Options = []Setting{{"定跡　表", "振飛車"}}
	wantPhrases(t, sit(t, shogi.Game(), config).received(), "setoption name 定跡　表 value 振飛車\n")
}

func TestYaneuraOuGetsTimesThatItCanKeep(t *testing.T) {
	const ms = time.Millisecond
	for least, command := range map[string]string{"1000": "go movetime 20\n", "1": "go btime 0 wtime 0 byoyomi 20\n"} {
		table := sit(t, shogi.Game(), declaring("Renamed 7.61", "NetworkDelay2 type spin default 1120 min 0 max 10000",
			"MinimumThinkingTime type spin default 2000 min "+least+" max 100000"))
		for clock, keeps := range map[search.Clock]bool{
			{Remaining: 10000 * ms, Increment: 100 * ms}: least == "1",
			{Remaining: time.Minute}:                     least == "1",
			{Remaining: 10000 * ms, Increment: 200 * ms}: true,
			{Remaining: 10 * time.Minute}:                true,
			{Byoyomi: 20 * ms}:                           true,
		} {
			err := table.engine.CheckLimits(search.Limits{Clocks: [2]search.Clock{clock, clock}})
			if keeps != (err == nil) {
				t.Errorf("with a least time of %s, %+v gives %v", least, clock, err)
			}
		}
		table.turn.Limits = search.Limits{MoveTime: 20 * ms}
		table.play()
		wantPhrases(t, table.received(), "MinimumThinkingTime value "+least+"\n", "NetworkDelay2 value 0\n", command)
	}
}

func TestSenteiKeepsNoTimeInHandUnlessAsked(t *testing.T) {
	config := declaring("Sentei 1.0", "Move Overhead type spin default 30 min 0 max 60000")
	wantPhrases(t, sit(t, chess.Game(), config).received(), "Move Overhead value 0\nisready")
	config.Options = []Setting{{"Move Overhead", "30"}}
	wantPhrases(t, sit(t, chess.Game(), config).received(), "Move Overhead value 30\nisready")
}

func TestProcessorTimeCountsAWrappersChildren(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells the processor time of another process")
	}
	config := fake("busy=1", "delay=60ms")
	// The first engine ends before the second starts, and neither replaces the shell.
	script := `printf 'uci\nposition startpos\ngo\n' | "$0" "$@" >/dev/null; "$0" "$@"; exit`
	config.Command, config.Args = "sh", append([]string{"-c", script, config.Command}, config.Args...)
	table := sitWith(t, chess.Game(), config)
	table.play()
	// Ended children are counted in two fields of whole ticks.
	if used, known := table.engine.ProcessorTime(); !known || used < 90*time.Millisecond {
		t.Errorf("120 ms of work took %v, known: %t", used, known)
	}
}
