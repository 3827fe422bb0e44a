package cluster

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/sentei/sentei/internal/work"
)

func TestAWrongCredentialOrFingerprintIsRefusedAndTheRunGoesOn(t *testing.T) {
	inBothForms(t, func(t *testing.T, o Options) {
		r := newRig(t, o)
		finish := r.echo(work.Task{}, "a", "b")
		wrong := r.address
		wrong.credential = "WRONG"
		wantError(t, Work(t.Context(), wrong, WorkerOptions{Version: "v1"}), "credential")
		if o.Listen != "" {
			wrong = r.address
			wrong.fingerprint = fingerprint(nil)
			wantError(t, Work(t.Context(), wrong, WorkerOptions{Version: "v1"}), "fingerprint")
		}
		r.mock("good", repeat, nil)
		finish()
	})
}

func TestAWorkerThatDiffersIsRefused(t *testing.T) {
	r := newRig(t, Options{Listen: ":0"})
	engines := []work.Engine{{Name: "fish", Identity: "Fish 15"}}
	finish := r.echo(work.Task{Game: "chess", Timed: true, Engines: engines}, "a", "b")
	for reason, differ := range map[string]func(*worker, *readiness){
		"it is version v0":                   func(w *worker, _ *readiness) { w.Version = "v0" },
		"its chess bench searches 999 nodes": func(_ *worker, p *readiness) { p.Nodes = 999 },
		"its engine fish identifies as Fish 14": func(_ *worker, p *readiness) {
			p.Engines = []work.Engine{{Name: "fish", Identity: "Fish 14"}}
		},
		"it has 1 jobs and 0 of the 1 engines": func(*worker, *readiness) {},
		"it searches 0 nodes a second":         func(_ *worker, p *readiness) { p.Engines, p.Speed = engines, 0 },
	} {
		wantError(t, r.mock("odd\x1b", repeat, differ)(), reason)
		r.said.Await(t, "worker odd  is refused: "+reason)
	}
	var told Transcript
	r.mock("slow", repeat, func(w *worker, p *readiness) { w.Note, p.Engines, p.Speed = told.say, engines, 2e6 })
	finish()
	told.Await(t, "time limits ×1.50")
}

func TestBadResultsAreRefusedAndTheRunGoesOn(t *testing.T) {
	inBothForms(t, func(t *testing.T, o Options) {
		r := newRig(t, o)
		finish := r.echo(work.Task{}, "a", "b", "c")
		for reason, result := range map[string][]byte{
			"it is malformed: invalid character":                          []byte("}"),
			"invalid argument":                                            []byte(`"another word"`),
			"it is malformed: it has 1048577 bytes, and the most allowed": bytes.Repeat([]byte(" "), 1<<20+1),
		} {
			err := r.mock("bad", func(context.Context, []byte) ([]byte, error) { return result, nil }, nil)()
			wantError(t, err, "of its results were refused")
			r.said.Await(t, "a result of worker bad is refused: "+reason)
		}

		l := r.connect()
		if err := l.conn.Publish(l.subject(resultTopic), []byte("not sealed")); err != nil {
			t.Fatal(err)
		}
		r.said.Await(t, "a malformed message was refused")
		stranger := envelope{Stage: r.stage(l).Stage, Key: 1, Worker: "stranger", Data: []byte(`"a"`)}
		var got receipt
		if !Eventually(func() bool { return l.ask(t.Context(), resultTopic, stranger, &got) == nil }) ||
			!strings.Contains(got.Refusal, "not admitted") {
			t.Errorf("a stranger's result got %+v", got)
		}

		// A result that is large but allowed goes through the object store.
		r.mock("good", func(_ context.Context, unit []byte) ([]byte, error) {
			return append(unit, bytes.Repeat([]byte(" "), 3*largestInline)...), nil
		}, nil)
		finish()
	})
}

func TestAWorkerCannotAdministerStreams(t *testing.T) {
	r := newRig(t, Options{Listen: ":0"})
	finish := r.echo(work.Task{}, "a")
	l := r.connect()
	stage := r.stage(l).Stage
	var denied Transcript
	l.conn.SetErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
		if errors.Is(err, nats.ErrPermissionViolation) {
			denied.say(err.Error())
		}
	})
	queue, inputs := l.queue(), objectStream(l.inputs())
	for _, subject := range []string{
		"$JS.API.STREAM.CREATE.MINE", "$JS.API.STREAM.DELETE." + queue, "$JS.API.STREAM.PURGE." + queue,
		"$JS.API.STREAM.UPDATE." + inputs,
		"$JS.API.STREAM.MSG.DELETE." + queue, "$JS.API.CONSUMER.CREATE." + inputs,
		"$JS.API.CONSUMER.DELETE." + queue + "." + stage,
		"$O." + l.inputs() + ".M.x", l.subject(unitTopic), l.subject(announcementTopic),
	} {
		if err := l.conn.Publish(subject, nil); err != nil {
			t.Fatal(err)
		}
		denied.Await(t, `"`+subject+`"`)
	}
	for _, subject := range []string{l.subject(resultTopic), coordinatorInbox + ".>"} {
		if _, err := l.conn.SubscribeSync(subject); err != nil {
			t.Fatal(err)
		}
		denied.Await(t, `"`+subject+`"`)
	}
	r.mock("good", repeat, nil)
	finish()
}

func TestAnOutsideServerSeesNothingInTheClear(t *testing.T) {
	url := OutsideServer(t, "-js")
	observer, err := nats.Connect(url)
	if err != nil {
		t.Fatal(err)
	}
	defer observer.Close()
	var seen Transcript
	if _, err := observer.Subscribe(">", func(msg *nats.Msg) {
		seen.say(msg.Subject + " " + string(msg.Data))
	}); err != nil || observer.FlushTimeout(60*replyTimeout) != nil {
		t.Fatal(err)
	}
	r := newRig(t, Options{Servers: url})
	task := work.Task{Game: "private-game", Blobs: work.Blobs{}}
	task.Blobs.Add([]byte("private-model"))
	finish := r.echo(task, "a")
	r.mock("private-name", repeat, nil)
	finish()
	seen.Await(t, r.link.subject(resultTopic))
	if text := seen.String(); !strings.Contains(text, "$O."+r.link.inputs()+".C.") ||
		strings.Contains(text, "private-") || strings.Contains(text, `"key"`) {
		t.Errorf("the server carried:\n%q", text)
	}
}
