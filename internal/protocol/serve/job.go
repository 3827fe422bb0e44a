package serve

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/tsume"
	"github.com/sentei/sentei/search"
)

// job is a search, from go until its answer is printed.
type job struct {
	request
	reporter
	cancel context.CancelFunc
	hit    chan struct{}
	// done delivers the answer. It is left there for as long as it must be held.
	done chan string
}

// held reports whether the answer must wait for stop or ponderhit.
func (j *job) held() bool { return j.ponder || j.infinite && !j.problem }

// endless reports whether waiting for the answer might take for ever.
func (j *job) endless() bool { return j.held() || j.unlimited() && !j.problem }

// answers returns a channel that is ready when an answer may be printed.
func (j *job) answers() <-chan string {
	if j == nil || j.held() {
		return nil
	}
	return j.done
}

// start obeys go.
func (s *session) start(words []string) error {
	r, err := parseGo(words, s.position, s.usi)
	if err != nil {
		return fmt.Errorf("go: %w", err)
	}
	ctx, cancel := context.WithCancel(s.ctx)
	j := &job{
		request: r, reporter: reporter{out: s.out, position: s.position.Clone(), usi: s.usi},
		cancel: cancel, done: make(chan string, 1),
	}
	s.job = j
	if r.problem {
		go func() { j.done <- j.solve(ctx, s.game, s.settings.player.HashMB) }()
		return nil
	}
	if err := s.prepare(); err != nil {
		// The other side still needs an answer, or it would wait for ever.
		s.report(err)
		j.done <- j.bestMove(search.Result{})
		return nil
	}
	limits := r.limits
	if r.ponder {
		j.hit = make(chan struct{})
		limits.PonderHit = j.hit
	}
	limits.MoveTime -= min(s.settings.player.MoveOverhead, limits.MoveTime/10)
	go func() {
		// The only error is that of a stop, which comes with the best move so far.
		result, _ := s.searcher.Play(ctx, search.Turn{Position: s.position, Start: s.history.Start, Moves: s.history.Moves, Limits: limits})
		j.done <- j.answer(result)
	}()
	return nil
}

// conclude prints the job's answer, and obeys the commands that waited for it.
func (s *session) conclude(answer string) {
	s.job.cancel()
	s.job = nil
	s.out.println(answer)
	for s.job == nil && len(s.waiting) > 0 {
		line := s.waiting[0]
		s.waiting = s.waiting[1:]
		s.report(s.obey(line))
	}
}

// stop ends the search in progress, and any that waits behind it.
func (s *session) stop() {
	for s.job != nil {
		s.job.cancel()
		s.conclude(<-s.job.done)
	}
}

// finish is stop, but lets searches with a limit reach it.
func (s *session) finish() {
	for s.job != nil {
		if s.job.endless() {
			s.job.cancel()
		}
		s.conclude(<-s.job.done)
	}
}

func (s *session) ponderHit() error {
	if s.job == nil || !s.job.ponder {
		return errors.New("ponderhit without go ponder")
	}
	if s.job.ponder = false; s.job.hit != nil {
		close(s.job.hit)
	}
	return nil
}

// leastMateMB keeps the default hash size from cutting mate problems short.
const leastMateMB = 256

// solve answers USI's go mate.
func (j *job) solve(ctx context.Context, game *games.Game, hashMB int) string {
	if j.limits.MoveTime > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, j.limits.MoveTime)
		defer cancel()
	}
	line, err := tsume.Solve(ctx, game, j.position, max(hashMB, leastMateMB))
	switch {
	case err == nil:
		return "checkmate " + strings.Join(j.spell(line), " ")
	case errors.Is(err, tsume.ErrNoMate):
		return "checkmate nomate"
	case errors.Is(err, tsume.ErrNoChecks):
		return "checkmate notimplemented"
	case ctx.Err() == nil:
		j.out.note(err.Error())
	}
	return "checkmate timeout"
}
