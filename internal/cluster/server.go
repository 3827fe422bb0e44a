package cluster

import (
	"cmp"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
)

const (
	workerUser      = "worker"
	coordinatorUser = "coordinator"
	// A worker may not subscribe to the replies that the coordinator gets.
	workerInbox      = "_INBOX"
	coordinatorInbox = "_SENTEI"
)

// ownServer is a NATS server inside the coordinator.
type ownServer struct {
	*server.Server
	// password is the coordinator's, and never leaves the process.
	password string
	scratch  string
}

// splitListen reads HOST:PORT. Without a host it is loopback.
func splitListen(listen string) (host string, port int, err error) {
	host, digits, err := net.SplitHostPort(listen)
	number, notNumber := strconv.ParseUint(digits, 10, 16)
	if err != nil || notNumber != nil {
		return "", 0, errors.New("want HOST:PORT, such as 0.0.0.0:4222")
	}
	return cmp.Or(host, "127.0.0.1"), int(number), nil
}

// startServer takes any free port for port 0.
func startServer(host string, port int, s secret) (*ownServer, error) {
	own := &ownServer{password: rand.Text()}
	var err error
	// All streams are in memory, but JetStream wants a folder.
	if own.scratch, err = os.MkdirTemp("", "sentei-nats-"); err != nil {
		return nil, err
	}
	own.Server, err = server.NewServer(&server.Options{
		Host: host, Port: cmp.Or(port, server.RANDOM_PORT), NoSigs: true,
		JetStream: true, StoreDir: own.scratch,
		TLSConfig:  &tls.Config{Certificates: []tls.Certificate{s.tlsCertificate()}, MinVersion: tls.VersionTLS13},
		TLSTimeout: setUpTime.Seconds(), AuthTimeout: setUpTime.Seconds(),
		Users: []*server.User{
			{Username: coordinatorUser, Password: own.password},
			{Username: workerUser, Password: s.Credential, Permissions: workerPermissions(names{ownRun})},
		},
	})
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(own.scratch))
	}
	log := new(fatalLog)
	own.SetLogger(log, false, false)
	own.Start()
	for log.fault.Load() == nil && !own.ReadyForConnections(100*time.Millisecond) {
		if !own.Running() {
			log.Fatalf("the server did not start")
		}
	}
	if fault := log.fault.Load(); fault != nil {
		own.stop()
		return nil, *fault
	}
	return own, nil
}

// workerPermissions lets a worker take units, read inputs and hand in results.
// It can make, change and delete no stream and no consumer.
func workerPermissions(n names) *server.Permissions {
	publish := []string{
		n.subject(heartbeatTopic), n.subject(resultTopic), "$O." + n.outputs() + ".>", "$JS.ACK.>",
		"$JS.API.CONSUMER.INFO." + n.queue() + ".*", "$JS.API.CONSUMER.MSG.NEXT." + n.queue() + ".*",
	}
	for _, bucket := range []string{n.inputs(), n.outputs()} {
		stream := objectStream(bucket)
		publish = append(publish, "$JS.API.STREAM.INFO."+stream, "$JS.API.DIRECT.GET."+stream,
			"$JS.API.DIRECT.GET."+stream+".>")
	}
	return &server.Permissions{
		Publish:   &server.SubjectPermission{Allow: publish},
		Subscribe: &server.SubjectPermission{Allow: []string{n.subject(announcementTopic), workerInbox + ".>"}},
	}
}

func (s *ownServer) port() int { return s.Addr().(*net.TCPAddr).Port }

func (s *ownServer) login() []nats.Option {
	return []nats.Option{
		nats.InProcessServer(s.Server), nats.UserInfo(coordinatorUser, s.password),
		nats.CustomInboxPrefix(coordinatorInbox), nats.Timeout(setUpTime),
	}
}

func (s *ownServer) stop() {
	s.Shutdown()
	s.WaitForShutdown()
	_ = os.RemoveAll(s.scratch) // It holds no data.
}

// fatalLog keeps the reason that a server did not start, which it only logs.
type fatalLog struct{ fault atomic.Pointer[error] }

func (l *fatalLog) Fatalf(format string, args ...any) {
	err := fmt.Errorf(format, args...)
	for _, arg := range args {
		if cause, ok := arg.(error); ok {
			err = cause
		}
	}
	l.fault.CompareAndSwap(nil, &err)
}

func (*fatalLog) Noticef(string, ...any) {}
func (*fatalLog) Warnf(string, ...any)   {}
func (*fatalLog) Errorf(string, ...any)  {}
func (*fatalLog) Debugf(string, ...any)  {}
func (*fatalLog) Tracef(string, ...any)  {}
