// Package gamestest checks a game against the contracts of package games.
//
// The checks play seeded random games and compare a game's methods with each
// other, so they need no knowledge of its rules, and cannot tell whether those
// are the intended ones. Known perft counts do that.
package gamestest

import (
	"errors"
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/sentei/sentei/games"
)

// Run checks the game, with a subtest for each part of the contracts. A failure
// names the line that led to it, in the form that Game.ParseLine reads.
//
// Play starts from the initial position and from each of positions, which are
// in that form too. Give those that random play seldom reaches.
//
// To see that keys are the same in every process, Run runs the calling test
// once more in a second process, where it checks nothing.
func Run(t *testing.T, game *games.Game, positions ...string) {
	t.Helper()
	s, err := newSuite(game, positions, sampleSize())
	if err != nil {
		t.Fatal(err)
	}
	if inSecondProcess() {
		fmt.Println(s.digest())
		return
	}
	for _, c := range checks() {
		t.Run(c.name, func(t *testing.T) {
			if err := s.run(c); err != nil {
				t.Error(err)
			}
		})
	}
	caller := t.Name()
	t.Run("Processes", func(t *testing.T) {
		if err := s.compareWithSecondProcess(t.Context(), caller); err != nil {
			t.Error(err)
		}
	})
}

// check tests one part of the contracts. It passes a game that lacks the
// ability in question.
type check struct {
	name string
	body func(*suite)
}

func checks() []check {
	return []check{
		{"Locate", checkLocate},
		{"Stages", checkStages},
		{"Legal", checkLegal},
		{"Unmake", checkUnmake},
		{"Clone", checkClone},
		{"Keys", checkKeys},
		{"Outcome", checkOutcome},
		{"Verdict", checkVerdict},
		{"PositionText", checkPositionText},
		{"MoveText", checkMoveText},
		{"Notator", checkNotator},
		{"Records", checkRecords},
		{"NullMover", checkNullMover},
		{"Checker", checkChecker},
		{"Exchanger", checkExchanger},
		{"Forecaster", checkForecaster},
		{"MateFinder", checkMateFinder},
		{"Sketcher", checkSketcher},
		{"Outliner", checkOutliner},
		{"Declarer", checkDeclarer},
		{"Contender", checkContender},
		{"Mailbox", checkMailbox},
		{"Survey", checkSurvey},
		{"Inspect", checkInspect},
		{"Evaluators", checkEvaluators},
		{"Estimator", checkEstimator},
		{"Allocation", checkAllocation},
		{"Threads", checkThreads},
	}
}

// fault is what a check panics with, so that it reads as a list of demands.
type fault string

func failf(format string, args ...any) { panic(fault(fmt.Sprintf(format, args...))) }

// run turns a fault, or a panic of the game's, into an error that says where.
func (s *suite) run(c check) (err error) {
	s.reset()
	defer func() {
		switch cause := recover().(type) {
		case nil:
			return
		case fault:
			err = errors.New(string(cause))
		default:
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		if where := s.where(); where != "" {
			err = fmt.Errorf("%w\nat: %s", err, where)
		}
	}()
	c.body(s)
	return nil
}
