package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestASpacedSettingIsNeverAPlayer(t *testing.T) {
	t.Chdir(filepath.Dir(tempFileWith(t, "a.epd", "")))
	for line, want := range map[string]string{
		"match cmd=./new name=a cmd=./old name=b":        "cmd=./new,name=a cmd=./old,name=b",
		"match name=a cmd=./new tc=1 name=b cmd=./old":   "cmd=./new,name=a,tc=1 cmd=./old,name=b",
		"match hand futility.margin=120 hand":            "hand,futility.margin=120 hand",
		"match hand, nodes=5 none":                       "hand,nodes=5 none",
		"match learned model=a learned model=b":          "learned,model=a learned,model=b",
		"match hand none --each hash=8 nodes=5 depth=2":  "--each hash=8,nodes=5,depth=2",
		"match nodes=5 nodes=50":                         "as in learned,nodes=5",
		"match -engine cmd=./new -engine cmd=./old":      "each player is one word",
		"bench speed cmd=./new option.Hash=16":           "cmd=./new,option.Hash=16",
		"bench agreement hand depth=2":                   "hand,depth=2",
		"bench suite a.epd hand depth=2":                 "hand,depth=2",
		"bench perft --against cmd=./new name=a":         "cmd=./new,name=a",
		"bench --player hand hash=8":                     "hand,hash=8",
		"tune cmd=./new option.Hash=16":                  "cmd=./new,option.Hash=16",
		"engine --player hand hash=8":                    "hand,hash=8",
		"analyze a.pgn --player cmd=./new nodes=5":       "cmd=./new,nodes=5",
		"worker --join none --engine cmd=./new name=new": "cmd=./new,name=new",
	} {
		runCLI(t, strings.Fields(line)...).wantFailure(exitUsage, want)
	}
	runCLI(t, "match", "hand,name=a nodes=5", "none").wantFailure(exitUsage, "put a comma before nodes=")
}

func TestWholePlayersPassTheCheckOfSpacing(t *testing.T) {
	for _, line := range []string{
		"name=a,cmd=./new name=b,preset=hand", "model=a model=b none", "hand model=a", "cmd=./new model=a hand",
		"hash=8",
	} {
		if err := checkPlayerWords(strings.Fields(line)); err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
	if err := checkPlayerText("cmd=sh,arg=run it depth=3,option.Skill Level=3,name=New one"); err != nil {
		t.Error(err)
	}
}
