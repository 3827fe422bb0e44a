package web

import (
	"context"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/queue"
	"github.com/sentei/sentei/internal/work"
)

type queueView struct {
	Path    string              `json:"path"`
	Serving bool                `json:"serving"`
	Workers []work.WorkerStatus `json:"workers"`
	// Pending starts with the test in play. History is one page, the latest first, of all that have Ended.
	Pending []testView `json:"pending"`
	History []testView `json:"history"`
	Ended   int        `json:"ended"`
	More    bool       `json:"more"`
}

type testView struct {
	queue.Test
	// Run is the path of its run, or empty until it has one.
	Run string `json:"run"`
}

func (s *Server) showQueue(_ context.Context, query url.Values) (queueView, error) {
	dir := query.Get("path")
	view := queueView{Path: dir, Pending: []testView{}, History: []testView{}}
	page, err := count(query, "page")
	if err != nil {
		return view, err
	}
	// Joining would clean away what open refuses.
	file, _, err := s.open(strings.TrimPrefix(dir+"/"+queue.FileName, "./"))
	if err != nil {
		return view, err
	}
	_ = file.Close() // Nothing was written.
	folder, err := s.root.OpenRoot(dir)
	if err != nil {
		return view, err
	}
	defer func() { _ = folder.Close() }()
	l, err := queue.List(folder, dir)
	view.Serving, view.Workers = l.Serving, l.Workers
	for _, t := range slices.Backward(l.Tests) {
		list := &view.Pending
		if t.State.Ended() {
			view.Ended++
			if list = &view.History; (view.Ended-1)/pageSize != page {
				continue
			}
		}
		shown := testView{Test: t}
		if run := path.Join(dir, queue.Folder(t.ID)); s.exists(path.Join(run, journal.FileName)) {
			shown.Run = run
		}
		*list = append(*list, shown)
	}
	slices.Reverse(view.Pending)
	view.More = view.Ended > (page+1)*pageSize
	return view, err
}

func (s *Server) exists(name string) bool {
	_, err := s.root.Stat(name)
	return err == nil
}

// holdsTests reports whether a folder is that of a queue's runs, which the queue's own page lists.
func (s *Server) holdsTests(dir string) bool {
	return path.Base(dir) == queue.TestsFolder && s.exists(path.Join(path.Dir(dir), queue.FileName))
}
