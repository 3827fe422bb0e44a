package web

import (
	"context"
	"errors"
	"io"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/internal/journal/queue"
	"github.com/sentei/sentei/internal/stats"
	"github.com/sentei/sentei/internal/ui/watch"
	"github.com/sentei/sentei/selfplay"
)

const (
	// readingTime is how long a request reads journals. The next goes on from there.
	readingTime = 2 * time.Second
	pageSize    = 20
	// resultName is the file that "sentei run" writes when it has finished.
	resultName = "result.json"
)

// watchers remembers how far each journal has been read.
type watchers struct {
	mutex  sync.Mutex
	byPath map[string]*watcher
}

type watcher struct {
	mutex sync.Mutex
	watch.Watcher
}

func (w *watchers) of(dir string) *watcher {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.byPath[dir] == nil {
		// Only runs that came and went can make so many.
		if w.byPath == nil || len(w.byPath) > 2*mostListed {
			w.byPath = map[string]*watcher{}
		}
		w.byPath[dir] = new(watcher)
	}
	return w.byPath[dir]
}

// runSummary is a line of the list of runs.
type runSummary struct {
	Path     string    `json:"path"`
	Kind     string    `json:"kind"`
	Game     string    `json:"game"`
	Report   string    `json:"report"`
	Modified time.Time `json:"modified"`
	// Live means that a process is at work on the run, and Behind that its
	// journal has not been read to the end yet.
	Live    bool                  `json:"live"`
	Behind  bool                  `json:"behind"`
	Fault   string                `json:"fault"`
	Pairs   int                   `json:"pairs"`
	Planned int                   `json:"planned"`
	Match   *selfplay.MatchResult `json:"match"`
	// Singles means that Pairs and Planned count games.
	Singles bool `json:"singles"`
	// Leader is that of selfplay.Pairing.
	Leader int `json:"leader"`
	// Elo is the lead as text, or else each of the ratings. LeastPairs is how many
	// pairs make an interval worth plotting.
	Elo        []string `json:"elo"`
	LeastPairs int      `json:"leastPairs"`
	// Conclusion is the sentence that the command ends with.
	Conclusion string `json:"conclusion"`
	// Interrupted marks a run that was stopped before its end, and Undecided a test that has stopped without a verdict.
	Interrupted bool `json:"interrupted"`
	Undecided   bool `json:"undecided"`
}

// watch brings a run up to date, and lends its watcher to use, unless that is nil.
func (s *Server) watch(
	ctx context.Context, dir string, use func(*watch.Watcher, watch.Snapshot, io.ReaderAt),
) (runSummary, error) {
	// Joining would clean away what open refuses.
	name := strings.TrimPrefix(dir+"/"+journal.FileName, "./")
	file, info, err := s.open(name)
	if err != nil {
		return runSummary{}, err
	}
	defer func() { _ = file.Close() }()
	w := s.watchers.of(dir)
	w.mutex.Lock()
	defer w.mutex.Unlock()

	// Looking first means that a run which is not live has been read to its end.
	summary := runSummary{Path: dir, Modified: info.ModTime()}
	if folder, err := s.root.OpenRoot(dir); err == nil {
		summary.Live = journal.InUse(folder)
		w.Plan = matchlog.ReadPlan(folder.FS())
		_ = folder.Close() // Nothing was written.
	}
	snapshot, err := w.Update(ctx, file)
	summary.Kind, summary.Game, summary.Match = snapshot.Kind, snapshot.Game, snapshot.Match
	summary.Pairs, summary.Planned, summary.Singles = snapshot.Pairs, snapshot.Planned, snapshot.Singles
	if summary.Behind = ctx.Err() != nil && errors.Is(err, ctx.Err()); err != nil && !summary.Behind {
		summary.Fault = err.Error()
	}
	if snapshot.Kind == "run" {
		_, missing := s.root.Stat(path.Join(dir, resultName))
		snapshot.Unfinished = missing != nil
	}
	stopped := !summary.Live && !summary.Behind && err == nil
	summary.Interrupted = stopped && snapshot.Unfinished
	if !summary.Live {
		summary.Report = s.reportOf(dir, info.ModTime())
	}
	if snapshot.Match != nil {
		summary.judge(snapshot.Match, stopped)
	}
	if use != nil {
		use(&w.Watcher, snapshot, file)
	}
	return summary, nil
}

func (s *runSummary) judge(m *selfplay.MatchResult, stopped bool) {
	s.LeastPairs, s.Conclusion = stats.LeastPairs, m.Conclusion()
	if m.Pairing != nil {
		s.Leader, s.Elo = m.Leader(), []string{m.EloText()}
		s.Undecided = stopped && m.Verdict == string(stats.Continue)
	}
	for _, r := range m.Ratings {
		s.Elo = append(s.Elo, r.EloText())
	}
	for i, text := range s.Elo {
		s.Elo[i] = strings.ReplaceAll(text, "-", "−")
	}
}

// isRun tells the journals that have results to show from those of caches and of
// unfinished files. One that cannot be read has no kind, and is listed with its fault.
func isRun(kind string) bool {
	return slices.Contains([]string{"", "run", "match", "tuning run", "suite"}, kind)
}

type listing struct {
	Folder string       `json:"folder"`
	Runs   []runSummary `json:"runs"`
	Queues []string     `json:"queues"`
	// Reports and Files hold the reports and game records that belong to no run.
	Reports []string `json:"reports"`
	Files   []string `json:"files"`
	Partial bool     `json:"partial"`
}

func (s *Server) listFolder(ctx context.Context, _ url.Values) (listing, error) {
	if err := s.readers.take(ctx); err != nil {
		return listing{}, err
	}
	defer s.readers.free()
	l := listing{
		Folder: s.options.Folder, Runs: []runSummary{}, Queues: []string{}, Reports: []string{}, Files: []string{},
	}
	if absolute, err := filepath.Abs(l.Folder); err == nil {
		l.Folder = filepath.Base(absolute)
	}
	var dirs []string
	partial := s.walk(ctx, func(name string) bool {
		switch {
		case path.Base(name) == journal.FileName:
			dirs = append(dirs, path.Dir(name))
		case path.Base(name) == queue.FileName:
			l.Queues = append(l.Queues, path.Dir(name))
		case strings.HasSuffix(name, reportSuffix):
			l.Reports = append(l.Reports, name)
		case s.gameOfFile(name) != nil:
			l.Files = append(l.Files, name)
		}
		return len(dirs) < mostListed
	})
	ctx, cancel := context.WithTimeout(ctx, readingTime)
	defer cancel()
	owned := map[string]bool{}
	for _, dir := range dirs {
		if run, err := s.watch(ctx, dir, nil); err == nil && isRun(run.Kind) {
			l.Runs = append(l.Runs, run)
			owned[path.Join(dir, reportSuffix)], owned[path.Join(dir, "games")] = true, run.Match != nil
		}
	}
	slices.SortStableFunc(l.Runs, func(a, b runSummary) int { return b.Modified.Compare(a.Modified) })
	l.Reports = slices.DeleteFunc(l.Reports, func(name string) bool { return owned[name] })
	l.Files = slices.DeleteFunc(l.Files, func(name string) bool {
		return owned[strings.TrimSuffix(name, path.Ext(name))]
	})
	l.Partial = partial || max(len(l.Reports), len(l.Files)) > mostListed
	l.Reports, l.Files = l.Reports[:min(len(l.Reports), mostListed)], l.Files[:min(len(l.Files), mostListed)]
	return l, nil
}

type runView struct {
	runSummary
	Settings []pair                `json:"settings"`
	Params   []selfplay.TuneChange `json:"params"`
	Trace    []watch.Point         `json:"trace"`
	// Bounds are those of the test's LLR, if there is one.
	Bounds []float64 `json:"bounds"`
	// Games starts with the latest.
	gamePage
}

func (s *Server) showRun(ctx context.Context, query url.Values) (runView, error) {
	page, err := count(query, "page")
	if err != nil {
		return runView{}, err
	}
	ctx, cancel := context.WithTimeout(ctx, readingTime)
	defer cancel()
	view := runView{Settings: []pair{}, gamePage: gamePage{Games: []heading{}}}
	view.runSummary, err = s.watch(ctx, query.Get("path"), func(_ *watch.Watcher, run watch.Snapshot, _ io.ReaderAt) {
		view.Params, view.Trace = run.Params, run.Path
		for _, setting := range run.Settings {
			view.Settings = append(view.Settings, pair{setting.Key, setting.Value})
		}
		latest := len(run.Games) - min(page, len(run.Games))*pageSize
		for number := latest; number > max(0, latest-pageSize); number-- {
			g := run.Games[number-1]
			view.Games = append(view.Games, newHeading(number, g.Players, g.Outcome, g.Plies))
		}
		view.More = latest > pageSize
	})
	if m := view.Match; m != nil && m.Pairing != nil && m.SPRT != nil {
		lower, upper := stats.SPRT{Alpha: m.SPRT.Alpha, Beta: m.SPRT.Beta}.Bounds()
		view.Bounds = []float64{lower, upper}
	}
	return view, err
}
