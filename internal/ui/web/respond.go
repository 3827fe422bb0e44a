package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// refusal is an error with a status of its own. Any other is a bad request.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

func refuse(status int, format string, args ...any) error {
	return refusal{status, fmt.Sprintf(format, args...)}
}

// handler answers a request, or returns why it does not.
type handler func(http.ResponseWriter, *http.Request) error

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	err := h(w, r)
	if err == nil {
		return
	}
	refused := refusal{status: http.StatusBadRequest}
	if errors.As(err, &refused) && refused.status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	_ = writeJSON(w, refused.status, map[string]string{"error": err.Error()}) // Text always encodes.
}

func writeJSON(w http.ResponseWriter, status int, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return refuse(http.StatusInternalServerError, "write the answer: %v", err)
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(data, '\n')) // The client has left.
	return nil
}

// get makes a handler of a function of the query.
func get[Answer any](answer func(context.Context, url.Values) (Answer, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		value, err := answer(r.Context(), r.URL.Query())
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusOK, value)
	}
}

// post makes a handler of a function of a JSON body.
func post[Request, Answer any](answer func(context.Context, Request) (Answer, error)) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		var request Request
		if err := readJSON(r, &request); err != nil {
			return err
		}
		value, err := answer(r.Context(), request)
		if err != nil {
			return err
		}
		return writeJSON(w, http.StatusOK, value)
	}
}

// stream is like post, for a function that sends a series of answers, one to a line.
// It may fail only before the first.
func stream[Request, Answer any](answer func(context.Context, Request, func(Answer)) error) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		var request Request
		if err := readJSON(r, &request); err != nil {
			return err
		}
		w.Header().Set("Content-Type", "application/x-ndjson")
		return answer(r.Context(), request, func(value Answer) {
			// A client that has left ends the context.
			_ = json.NewEncoder(w).Encode(value)
			_ = http.NewResponseController(w).Flush()
		})
	}
}

func readJSON(r *http.Request, request any) error {
	// No form on another site can send this type.
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return refuse(http.StatusUnsupportedMediaType, "the body must be application/json")
	}
	// Only once the body has been read to its end is a client missed.
	body, err := io.ReadAll(r.Body)
	if errors.As(err, new(*http.MaxBytesError)) {
		return refuse(http.StatusRequestEntityTooLarge, "a request may hold %d KiB at most", mostBodyBytes>>10)
	}
	if err == nil {
		err = json.Unmarshal(body, request)
	}
	if err != nil {
		return fmt.Errorf("read the request: %w", err)
	}
	return nil
}

// count reads a number of the query, which is zero if it is missing.
func count(query url.Values, name string) (int, error) {
	if query.Get(name) == "" {
		return 0, nil
	}
	n, err := strconv.ParseUint(query.Get(name), 10, 30)
	if err != nil {
		return 0, fmt.Errorf("%s must be a count, not %q", name, query.Get(name))
	}
	return int(n), nil
}

const (
	mostReaders = 8
	// slotPatience is how long a request waits for its turn.
	slotPatience = 2 * time.Second
)

// slots limits how many requests do a kind of work at once.
type slots chan struct{}

// take waits a little for a slot. Unless it fails, the caller calls free.
func (s slots) take(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(slotPatience):
		return refuse(http.StatusServiceUnavailable, "the server is busy; try again in a moment")
	}
}

func (s slots) free() { <-s }
