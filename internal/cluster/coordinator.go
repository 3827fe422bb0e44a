package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"strconv"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/sourcegraph/conc"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/work"
)

// Options describes a coordinator. It needs one of Listen and Servers.
type Options struct {
	// Listen is the HOST:PORT of a server of its own. Port 0 is any free one.
	Listen string
	// Servers holds the NATS URLs of an outside server or cluster, with commas.
	Servers string
	// Advertise, unless empty, is how workers reach the server: HOST or HOST:PORT
	// with Listen, and URLs with Servers.
	Advertise string
	// Idle makes the coordinator do no units itself.
	Idle bool
	// Queue means that the stages are unrelated tests, so that a worker may sit one out and stay.
	Queue bool

	// Version must be the same on all workers. Games are those it may be asked for.
	Version string
	Games   []*games.Game

	// Invite is given the join URL, and the outside engines that workers need. It
	// is called at the first stage, or for a queue by Attach. All three may be nil,
	// and any goroutine may call them.
	Invite     func(url string, engines []work.Engine)
	Note, Warn func(message string)

	// Tests have a shorter lease and a cheaper benchmark.
	lease     time.Duration
	benchmark benchmark
}

// Coordinator is the work.Workers of a run. Its methods are called in turn.
type Coordinator struct {
	Options
	// server is nil with an outside one, and link until Attach.
	server  *ownServer
	link    *link
	address Address
	invited bool

	// mutex guards what follows, and all that changes in a stageRun.
	mutex sync.Mutex
	// current is nil between stages.
	current *stageRun
	// present holds each worker's last heartbeat, by ID.
	present  map[string]presence
	finished bool
	failure  string
	// handlers are at work on results, each with a place in handling.
	handlers conc.WaitGroup
	handling chan struct{}
	closed   bool
}

// New checks the options. Nothing listens until Attach.
func New(o Options) (*Coordinator, error) {
	var err error
	switch {
	case (o.Listen == "") == (o.Servers == ""):
		return nil, errors.New("give one of --listen and --nats")
	case o.Listen != "":
		if _, _, err := splitListen(o.Listen); err != nil {
			return nil, fmt.Errorf("--listen %q: %w", o.Listen, err)
		}
		_, err = ParseAddress(Address{
			servers: withPort(cmp.Or(o.Advertise, "host"), 1), fingerprint: fingerprint(nil), credential: "0",
		}.URL())
	default:
		if err := checkServers(o.Servers); err != nil {
			return nil, fmt.Errorf("--nats: %w", err)
		}
		err = checkServers(cmp.Or(o.Advertise, o.Servers))
	}
	if err != nil {
		return nil, errors.New("--advertise takes HOST or HOST:PORT with --listen, and NATS URLs with --nats")
	}
	o.lease, o.Note, o.Warn = cmp.Or(o.lease, defaultLease), orQuiet(o.Note), orQuiet(o.Warn)
	if o.benchmark == nil {
		o.benchmark = newBenchmark(o.Games)
	}
	// Some handlers wait for objects, so there are more of them than cores.
	return &Coordinator{
		Options: o, present: map[string]presence{}, handling: make(chan struct{}, 4*runtime.GOMAXPROCS(0)),
	}, nil
}

func orQuiet(say func(string)) func(string) {
	if say == nil {
		return func(string) {}
	}
	return say
}

// Attach starts or reaches the server, and writes the join URL to the folder.
func (c *Coordinator) Attach(ctx context.Context, dir string) error {
	if c.link != nil {
		return nil
	}
	s, err := loadSecret(dir)
	if err != nil {
		return err
	}
	if c.Listen != "" {
		err = c.listen(&s)
	} else {
		err = c.reach(ctx, s)
	}
	if err != nil {
		return err
	}
	for topic, handler := range map[string]nats.MsgHandler{heartbeatTopic: c.onHeartbeat, resultTopic: c.onResult} {
		if _, err := c.link.conn.Subscribe(c.link.subject(topic), handler); err != nil {
			return err
		}
	}
	if err := s.save(dir, c.address); err != nil {
		return err
	}
	if c.Queue {
		c.invite(nil)
	}
	return nil
}

func (c *Coordinator) invite(engines []work.Engine) {
	if !c.invited && c.Invite != nil {
		c.invited = true
		c.Invite(c.address.URL(), engines)
	}
}

func (c *Coordinator) listen(s *secret) error {
	host, port, err := splitListen(c.Listen)
	if err != nil {
		return err
	}
	// Where any port will do, the last one keeps the workers' URL good.
	if c.server, err = startServer(host, cmp.Or(port, s.Port), *s); err != nil && port == 0 && s.Port != 0 {
		c.Warn(fmt.Sprintf("port %d is no longer free, so workers need the new URL", s.Port))
		c.server, err = startServer(host, 0, *s)
	}
	if err != nil {
		return fmt.Errorf("--listen %s: %w", c.Listen, err)
	}
	s.Port = c.server.port()
	if ip := net.ParseIP(host); ip.IsUnspecified() {
		name, _ := os.Hostname()
		host = cmp.Or(name, "localhost")
	} else if (ip.IsLoopback() || host == "localhost") && c.Advertise == "" {
		c.Note(fmt.Sprintf("only this machine can join; --listen 0.0.0.0:%d lets others", s.Port))
	}
	c.address = Address{
		servers: withPort(cmp.Or(c.Advertise, host), s.Port), fingerprint: fingerprint(s.Certificate), run: ownRun,
		credential: s.Credential,
	}
	c.link, err = dial(Address{run: ownRun, credential: s.Credential}, c.server.login()...)
	return err
}

func withPort(host string, port int) string {
	if _, _, err := net.SplitHostPort(host); err == nil {
		return host
	}
	return net.JoinHostPort(host, strconv.Itoa(port))
}

func (c *Coordinator) reach(ctx context.Context, s secret) (err error) {
	own := Address{servers: c.Servers, run: s.Run, credential: s.Credential}
	c.address = own
	c.address.servers = cmp.Or(c.Advertise, c.Servers)
	if c.link, err = dial(own, nats.Timeout(setUpTime)); err != nil {
		return fmt.Errorf("reach the NATS server at %v: %w", own, err)
	}
	ctx, cancel := context.WithTimeout(ctx, setUpTime)
	defer cancel()
	if _, err := c.link.js.AccountInfo(ctx); err != nil {
		return fmt.Errorf("use JetStream at %v (nats-server needs -js for it): %w", own, err)
	}
	return nil
}

// Close stops the coordinator. If the run is finished its workers are told to end,
// and otherwise they wait for it to go on.
func (c *Coordinator) Close(finished bool) {
	if c.link != nil {
		if finished {
			c.announceFinish()
		}
		c.mutex.Lock()
		c.closed = true
		c.mutex.Unlock()
		if c.server == nil {
			_ = c.link.removeStreams(context.Background()) // If they stay, the run's next start replaces them.
		}
		c.link.conn.Close()
		c.handlers.Wait()
	}
	if c.server != nil {
		c.server.stop()
	}
}

// Fail closes a run that cannot go on, and has its workers end with the reason.
func (c *Coordinator) Fail(reason error) {
	c.mutex.Lock()
	c.failure = reason.Error()
	c.mutex.Unlock()
	c.Close(true)
}

// announceFinish waits a little for the workers to say that they have heard.
func (c *Coordinator) announceFinish() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.finished = true
	c.announce(announcement{true, c.failure})
	for deadline := time.Now().Add(2 * time.Second); c.anyPresent() && time.Now().Before(deadline); {
		c.mutex.Unlock()
		time.Sleep(5 * time.Millisecond)
		c.mutex.Lock()
	}
}

// announce needs no error: workers learn the same from their next heartbeat.
func (c *Coordinator) announce(n announcement) {
	_ = c.link.conn.Publish(c.link.subject(announcementTopic), c.link.seal(announcementTopic, n))
}
