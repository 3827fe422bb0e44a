package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync"

	"github.com/sentei/sentei/internal/journal/queue"
	"github.com/sentei/sentei/internal/work"
)

type twoWorkers struct{}

func (twoWorkers) Attach(context.Context, string) error { return nil }

func (twoWorkers) Status() work.Status {
	return work.Status{Workers: []work.WorkerStatus{
		{ID: "a", Name: "<i>attic", State: work.Playing, Jobs: 16, Done: 1234, Scale: 1.5},
		{ID: "b", Name: strings.Repeat("cellar", 6), State: work.Unable, Problem: "it has no compiler"},
	}}
}

func queueOfTests(b tab) {
	dir := b.path("q")
	err := errors.Join(queue.Create(dir), queue.Edit(dir, func(q *queue.Queue) (err error) {
		for i := range pageSize + 3 {
			_, refusal := q.Add(queue.Test{Name: fmt.Sprint("<b>change-", i+1), Conditions: "8+0.08s [0, 5]"})
			err = errors.Join(err, refusal)
		}
		q.Tests[pageSize+2].After = pageSize + 2
		return err
	}))
	if err != nil {
		b.t.Fatal(err)
	}
	result := playMatch(b.t, quickMatch(filepath.Join(dir, queue.Folder(1)), 1))
	b.open("/")
	b.until("document.querySelector('.paths a') && !document.querySelector('.run')")
	b.click(".paths a")
	b.see(".notice", "Nothing plays")

	ctx, stop := context.WithCancel(b.t.Context())
	var serving sync.WaitGroup
	defer serving.Wait()
	defer stop()
	server := queue.Server{
		Dir: dir, Workers: twoWorkers{}, Note: func(string) {}, Warn: func(string) {},
		Run: func(ctx context.Context, t queue.Test, report func(queue.Standing)) error {
			report(queue.Standing{Games: 2468, Result: "Elo +3.0 ± 2.0", Verdict: "H1"})
			switch t.ID {
			case pageSize + 1:
				return errors.New("the build failed\n" + strings.Repeat("search.c:1:", 20))
			case pageSize + 2:
				<-ctx.Done()
			}
			return nil
		},
	}
	serving.Go(func() { _ = server.Serve(ctx) })
	b.see("#pending li:first-child", "22. <b>change-22running2,468 games: Elo +3.0 ± 2.0")
	b.see("#pending li:last-child", "once test 22 has passed")
	b.see("#workers", "<i>atticplaying161,234×1.50")
	b.see("#workers .notice", "it has no compiler")
	b.see("#history li:first-child", "the build failed")
	b.fitsPhone()
	b.click("[data-key='Earlier tests']")
	b.see("#history li:only-child", "1. <b>change-1passed")
	b.click("#history a")
	b.seePrinted(result)
	b.wantRefusal("/api/queue?path=../q", nil, http.StatusForbidden, "not a path inside")
}
