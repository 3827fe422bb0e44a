package web

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"strings"
	"time"

	"github.com/sentei/sentei/pruning"
)

const (
	// reportSuffix ends the name of every report.
	reportSuffix = "report.html"
	modelSuffix  = ".sentei"
	// reportPolicy lets a report, which anyone may have written, run and load nothing.
	reportPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; " +
		"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

	// A home folder must not take minutes to list.
	mostDepth      = 6
	mostVisited    = 50_000
	mostListed     = 500
	mostModelBytes = 64 << 20

	// copyingTime allows for a folder whose files were copied one by one.
	copyingTime = time.Second
)

// open opens a plain file of the folder. The root refuses links that lead out.
func (s *Server) open(name string) (*os.File, fs.FileInfo, error) {
	if !fs.ValidPath(name) || strings.Contains(name, `\`) {
		return nil, nil, refuse(http.StatusForbidden, "%q is not a path inside the folder", name)
	}
	// Opening a pipe would block.
	info, err := s.root.Stat(name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil, refuse(http.StatusNotFound, "the folder has no file %q", name)
	}
	file, err := s.root.Open(name)
	return file, info, err
}

// walk passes on the folder's files, but not hidden ones, and reports whether it
// left others out.
func (s *Server) walk(ctx context.Context, visit func(name string) (more bool)) (partial bool) {
	visited := 0
	// What cannot be read is not listed.
	_ = fs.WalkDir(s.root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil
		}
		hidden := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"
		switch visited++; {
		case entry.IsDir() && (hidden || strings.Count(name, "/") >= mostDepth || s.holdsTests(name)):
			return fs.SkipDir
		case ctx.Err() != nil || visited > mostVisited || !hidden && entry.Type().IsRegular() && !visit(name):
			partial = true
			return fs.SkipAll
		}
		return nil
	})
	return partial
}

func (s *Server) serveReport(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("path")
	if !strings.HasSuffix(name, reportSuffix) {
		return refuse(http.StatusForbidden, "only reports are served as files")
	}
	file, info, err := s.open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	w.Header().Set("Content-Security-Policy", reportPolicy)
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	http.ServeContent(w, r, "", info.ModTime(), file)
	return nil
}

// reportOf returns the path of a run's report, or "" if it has none, or only one from before the
// last change to its journal.
func (s *Server) reportOf(dir string, changed time.Time) string {
	name := path.Join(dir, reportSuffix)
	info, err := s.root.Stat(name)
	if err != nil || !info.Mode().IsRegular() || changed.Sub(info.ModTime()) > copyingTime {
		return ""
	}
	return name
}

func (s *Server) readModel(name string) (*pruning.Model, error) {
	if !strings.HasSuffix(name, modelSuffix) {
		return nil, errors.New("the name of a model ends in " + modelSuffix)
	}
	file, _, err := s.open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, mostModelBytes))
	if err != nil {
		return nil, fmt.Errorf("read %s: %w", name, err)
	}
	model, err := pruning.ReadModel(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return model, nil
}

// listModels returns the folder's models for a game, as opponents.
func (s *Server) listModels(ctx context.Context, query url.Values) ([]opponent, error) {
	if err := s.readers.take(ctx); err != nil {
		return nil, err
	}
	defer s.readers.free()
	ctx, cancel := context.WithTimeout(ctx, readingTime)
	defer cancel()
	models := []opponent{}
	s.walk(ctx, func(name string) bool {
		if model, err := s.readModel(name); err == nil && model.Game == query.Get("game") {
			models = append(models, opponent{modelPrefix + name, name, !model.Kind.Orders(), true})
		}
		return len(models) < mostListed
	})
	return models, nil
}
