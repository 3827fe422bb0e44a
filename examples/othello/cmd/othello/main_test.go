package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestTheProgramHasSenteisCommands(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "othello.exe")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, output)
	}
	run := func(t *testing.T, result any, args ...string) {
		t.Helper()
		var stderr bytes.Buffer
		command := exec.CommandContext(t.Context(), program, append(args, "--json")...)
		command.Dir, command.Stderr = dir, &stderr
		output, err := command.Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, &stderr)
		}
		if err := json.Unmarshal(output, result); err != nil {
			t.Fatalf("%v: %v\n%s", args, err, output)
		}
	}

	t.Run("bench perft", func(t *testing.T) {
		var result struct{ Nodes uint64 }
		run(t, &result, "bench", "perft", "--position", "startpos", "--depth", "7")
		if result.Nodes != 55092 {
			t.Errorf("counted %d paths, want 55092", result.Nodes)
		}
	})

	t.Run("match", func(t *testing.T) {
		var result struct {
			Games, Wins, Losses int
			Endings             map[string]int
		}
		run(t, &result, "match", "hand,depth=5", "hand,depth=1", "--pairs", "10", "--seed", "1", "--out", "match")
		if result.Games != 20 || result.Wins <= 2*result.Losses {
			t.Errorf("got %+v, want 20 games, most of them won by the deeper search", result)
		}
		if result.Endings["disc-count"]+result.Endings["adjudication"] != result.Games {
			t.Errorf("the endings are %v, want only those of a finished or a hopeless game", result.Endings)
		}
		if saved, err := os.ReadDir(filepath.Join(dir, "match")); err != nil || len(saved) == 0 {
			t.Errorf("the match saved nothing: %v", err)
		}
	})
}
