package web

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestAnalysisDeepensItsLinesAndEnds(t *testing.T) {
	s := newSite(t, Options{})
	// Black has one move, though five lines are asked for.
	const line = "7k/8/5K2/8/8/8/8/1Q6 b - - 0 1"
	got := s.ask("/api/analyze", object{"game": "chess", "line": line, "lines": 5, "seconds": 1})
	depth := 0
	for line := range strings.Lines(got.body) {
		var step deepening
		err := json.Unmarshal([]byte(line), &step)
		if err != nil || step.Depth < depth || (step.Depth == 0) != (step.Ordering != nil) {
			t.Fatalf("after depth %d comes %s (%v)", depth, line, err)
		}
		if depth = step.Depth; depth > 0 &&
			(len(step.Lines) != 1 || step.Lines[0].Moves[0].Text != "Kg8" || step.Lines[0].Score.Value <= 0) {
			t.Errorf("the only move is Kg8, and White is ahead: %s", line)
		}
	}
	if got.status != 200 || got.body == "" {
		t.Errorf("got %+v", got)
	}
	s.wantRefusal("/api/analyze", object{"game": "chess", "lines": 99}, 400, "1 to 8 lines")
	s.wantRefusal("/api/analyze", object{"game": "chess", "player": "cmd=ls"}, 400, "cmd=ls")
	s.wantRefusal("/api/analyze", object{"game": "chess", "line": "1. f3 e5 2. g4 Qh4#"}, 400, "the game is over")
}

func TestAnalysisIsBoundedWhateverIsAsked(t *testing.T) {
	s := newSite(t, Options{SearchTime: time.Millisecond})
	if got := s.ask("/api/analyze", object{"game": "shogi", "seconds": 1 << 40}); got.status != 200 {
		t.Errorf("got %+v", got)
	}
}

func TestASetUpBoardIsThePositionThatItShows(t *testing.T) {
	s := newSite(t, Options{})
	for game, position := range map[string]string{
		"chess": "r3k3/1p6/8/8/2q5/8/6PP/4K2R b Kq - 0 1",
		"shogi": "l3k3+r/9/2+P6/9/9/9/1b7/9/4K2NL w G2Ps3p 1",
	} {
		f := answer[gameView](s, "/api/position", object{"game": game, "line": position}).Frames[0]
		board := object{"game": game, "cells": f.Cells, "hands": f.Hands, "side": f.Side}
		if got := answer[setupView](s, "/api/setup", board); got.Position != position {
			t.Errorf("%s came back as %+v", position, got)
		}
		for _, cell := range []int{-1, 31, 32, 65, 257} {
			board["cells"] = append(slices.Clone(f.Cells[1:]), cell)
			s.wantRefusal("/api/setup", board, 400, "is no piece")
		}
		board["cells"], board["hands"] = f.Cells, [][]int{{}}
		s.wantRefusal("/api/setup", board, 400, "a hand has")
		s.wantRefusal("/api/setup", object{"game": game}, 400, "a board has")
	}
}
