//go:build unix

package cluster_test

import (
	"flag"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sentei/sentei/internal/cluster"
	"github.com/sentei/sentei/internal/testkit/testenv"
)

var netns = flag.Bool("netns", false,
	"put the workers in a network namespace, and cut its link; needs root and -exec 'unshare --net'")

// network is the way from the workers to the server: a proxy, and with -netns a
// virtual cable before it.
type network struct {
	t        *testing.T
	listener net.Listener
	// target returns the server's address. Results wait until open returns true,
	// so that no run can finish before its faults have struck.
	target func() string
	open   func() bool
	// namespace and cable are empty without -netns.
	namespace, cable string

	mutex       sync.Mutex
	connections []net.Conn
	down        bool
	turnedAway  int
}

func ip(t *testing.T, format string, args ...any) {
	t.Helper()
	words := strings.Fields(fmt.Sprintf(format, args...))
	if output, err := exec.Command(testenv.Program(t, "ip"), words...).CombinedOutput(); err != nil {
		t.Fatalf("ip %q: %v: %s", words, err, output)
	}
}

// enterNamespace refuses to change any network but a new one of the test's own.
func enterNamespace(t *testing.T) {
	if loopback, err := net.InterfaceByName("lo"); err != nil || loopback.Flags&net.FlagUp != 0 {
		t.Fatal("-netns needs -exec 'unshare --net'")
	}
	ip(t, "link set lo up")
}

func newNetwork(t *testing.T, number int, target func() string, open func() bool) *network {
	n, host := &network{t: t, target: target, open: open}, "127.0.0.1"
	if *netns {
		n.namespace = fmt.Sprintf("sentei-test-%d-%d", os.Getpid(), number)
		n.cable, host = fmt.Sprint("cable", number), fmt.Sprintf("10.77.%d.1", number)
		ip(t, "netns add %s", n.namespace)
		t.Cleanup(func() { ip(t, "netns delete %s", n.namespace) })
		ip(t, "link add %s type veth peer name far netns %s", n.cable, n.namespace)
		ip(t, "address add %s/24 dev %s", host, n.cable)
		ip(t, "link set %s up", n.cable)
		ip(t, "-n %s address add 10.77.%d.2/24 dev far", n.namespace, number)
		ip(t, "-n %s link set far up", n.namespace)
	}
	var err error
	if n.listener, err = net.Listen("tcp", host+":0"); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { n.listener.Close(); n.setDown(true) })
	go func() {
		for {
			near, err := n.listener.Accept()
			if err != nil {
				return
			}
			go n.carry(near)
		}
	}()
	return n
}

// prefix is what a worker's command line starts with.
func (n *network) prefix() []string {
	if n.namespace == "" {
		return nil
	}
	return []string{testenv.Program(n.t, "ip"), "netns", "exec", n.namespace}
}

func (n *network) admit(near net.Conn) bool {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	if n.connections = append(n.connections, near); n.down {
		n.turnedAway++
	}
	return !n.down
}

func (n *network) carry(near net.Conn) {
	defer near.Close()
	target := n.target()
	if target == "" || !n.admit(near) {
		return
	}
	far, err := net.Dial("tcp", target)
	if err != nil {
		return
	}
	defer far.Close()
	go func() {
		_, _ = io.Copy(near, far)
		near.Close()
	}()
	// Only a TLS handshake and a result are long.
	const handshake, long = 2500, 1000
	for buffer, sent := make([]byte, 1<<15), 0; ; {
		size, err := near.Read(buffer)
		if sent += size; sent > handshake && size > long {
			cluster.Eventually(func() bool { return n.open() || n.t.Context().Err() != nil })
		}
		if _, failed := far.Write(buffer[:size]); err != nil || failed != nil {
			return
		}
	}
}

func (n *network) setDown(down bool) (turnedAway int) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	for _, connection := range n.connections {
		connection.Close()
	}
	n.down, n.connections = down, nil
	return n.turnedAway
}

// cut takes the link away for a while, during which the run is let go on.
func (n *network) cut(goOn func()) {
	if n.cable != "" {
		ip(n.t, "link set %s down", n.cable)
		goOn()
		time.Sleep(25 * time.Second) // Leases and pings all run out.
		ip(n.t, "link set %s up", n.cable)
		return
	}
	n.setDown(true)
	goOn()
	if !cluster.Eventually(func() bool { return n.setDown(true) >= 6 }) {
		n.t.Fatal("the workers do not try to come back")
	}
	n.setDown(false)
}
