package serve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/search/tsume"
)

// job is a search, from go until its answer is printed.
type job struct {
	request
	reporter
	words  []string // those after go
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

// start obeys go. It is answered in spite of any error, unless that ends the engine.
func (s *session) start(words []string) error {
	r, fault := parseGo(words, s.position, s.usi)
	if fault != nil {
		fault = fmt.Errorf("go: %w", fault)
	}
	if err := s.prepare(); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(s.ctx)
	j := &job{
		request: r, reporter: reporter{out: s.out, position: s.position.Clone(), usi: s.usi},
		words: words, cancel: cancel, done: make(chan string, 1),
	}
	s.job = j
	switch {
	case s.lost && r.problem:
		j.done <- "checkmate timeout"
		return errLost
	case s.lost:
		j.done <- j.bestMove(search.Result{})
		return errLost
	case r.problem:
		go func() { j.done <- j.solve(ctx, s.game, s.settings.player.HashMB) }()
	default:
		s.search(ctx, j)
	}
	return fault
}

var errLost = errors.New("go: there is nothing to search, since the last position was refused")

func (s *session) search(ctx context.Context, j *job) {
	if analysis := j.infinite || j.limits.Mate > 0 || len(j.limits.Moves) > 0; !analysis {
		if move := s.settings.book.choose(j.position); move != games.NoMove {
			j.done <- j.bestMove(search.Result{Move: move})
			return
		}
	}
	limits := j.limits
	if j.ponder {
		j.hit = make(chan struct{})
		limits.PonderHit = j.hit
	}
	limits.MoveTime -= min(s.settings.player.MoveOverhead, limits.MoveTime/10)
	turn := search.Turn{Position: s.position, Start: s.history.Start, Moves: s.history.Moves, Limits: limits}
	mayResign, resignScore := s.usi && !j.infinite, s.settings.resignScore
	go func() {
		// The only error is that of a stop, which comes with the best move so far.
		result, _ := s.searcher.Play(ctx, turn)
		if mayResign && result.Scored && !result.Declare && result.Score <= -resignScore {
			result.Move, result.PV = games.NoMove, nil
		}
		j.done <- j.answer(result)
	}()
}

// conclude prints the job's answer, and obeys the commands that waited for it.
func (s *session) conclude(answer string) {
	s.job.cancel()
	s.job = nil
	s.out.println(answer)
	for s.job == nil && s.fatal == nil && len(s.waiting) > 0 {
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
		s.conclude(s.await())
	}
}

// defaultMatePatience is how long UCI's go mate searches once no stop can come.
const defaultMatePatience = 3 * time.Second

// await returns the job's answer, without reading commands meanwhile.
func (s *session) await() string {
	// The mate that is sought may not exist.
	otherwise := s.job.request
	if otherwise.limits.Mate = 0; otherwise.unlimited() && !s.job.problem {
		defer time.AfterFunc(cmp.Or(s.config.matePatience, defaultMatePatience), s.job.cancel).Stop()
	}
	return <-s.job.done
}

// ponderHit takes the times that ShogiHome's early ponder leaves out of its go.
func (s *session) ponderHit(times []string) error {
	j := s.job
	if j == nil || !j.ponder {
		return errors.New("ponderhit without go ponder")
	}
	if len(times) > 0 {
		// The table keeps what pondering found, so to start again costs little.
		j.cancel()
		<-j.done
		s.job = nil
		words := slices.DeleteFunc(slices.Concat(j.words, times), func(word string) bool { return word == "ponder" })
		return s.start(words)
	}
	if j.ponder = false; j.hit != nil {
		close(j.hit)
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
