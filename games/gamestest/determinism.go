package gamestest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"

	"github.com/sentei/sentei/games"
)

const secondProcessVariable = "GAMESTEST_SECOND_PROCESS"

func inSecondProcess() bool { return os.Getenv(secondProcessVariable) != "" }

// digest sums up the moves, keys, scores and fingerprints of the playouts.
func (s *suite) digest() string {
	var values []uint64
	var moves []games.Move
	for _, e := range s.game.Evaluators {
		values = append(values, digestOf([]byte(e.Fingerprint)))
		evaluator := e.New()
		for _, line := range s.playouts {
			p := s.reparse(line.start)
			for _, m := range line.moves {
				moves = p.Moves(games.All, moves[:0])
				values = append(values, digestOf(moves), p.Make(m).Key, uint64(evaluator.Evaluate(p)))
			}
		}
	}
	return fmt.Sprintf("gamestest digest %016x", digestOf(values))
}

// checkThreads shares the game between threads. It finds most under -race.
func checkThreads(s *suite) {
	want := s.digest()
	var results [3]any
	var group sync.WaitGroup
	for i := range results {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					results[i] = cause
				}
			}()
			results[i] = s.digest()
		})
	}
	group.Wait()
	for _, got := range results {
		if got != want {
			failf("threads that share the game get other moves, keys or scores than one alone: %v, want %s", got, want)
		}
	}
}

// compareWithSecondProcess runs the named test again, for Run to print its digest.
func (s *suite) compareWithSecondProcess(ctx context.Context, test string) error {
	var want string
	if err := s.run(check{body: func(*suite) { want = s.digest() }}); err != nil {
		return err
	}
	program, err := os.Executable()
	if err != nil {
		return fmt.Errorf("find the test program: %w", err)
	}
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(test), "/", "$/^") + "$"
	command := exec.CommandContext(ctx, program, "-test.run="+pattern)
	command.Env = append(os.Environ(), secondProcessVariable+"=1")
	output, err := command.CombinedOutput()
	switch {
	case strings.Contains(string(output), want):
		return nil
	case err != nil:
		return fmt.Errorf("run %s in a second process: %w\n%s", test, err, output)
	}
	return errors.New("keys, scores, fingerprints or the order of moves differ between processes; is a seed random?")
}
