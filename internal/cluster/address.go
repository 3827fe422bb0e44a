package cluster

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

const (
	ownScheme = "sentei://"
	// ownRun names the only run on a coordinator's own server.
	ownRun = "own"
)

// Address is what a join URL holds. It has one of two forms:
//
//	sentei://CREDENTIAL@HOST:PORT/FINGERPRINT   a coordinator's own server
//	SERVERS/RUN/CREDENTIAL                      outside servers, as NATS URLs
type Address struct {
	// servers is HOST:PORT if there is a fingerprint.
	servers, fingerprint string
	run, credential      string
}

var (
	ownForm     = regexp.MustCompile(`^` + ownScheme + `([0-9A-Za-z]+)@([^/@\s]+)/([0-9a-f]{64})$`)
	outsideForm = regexp.MustCompile(`^(\S+)/([0-9A-Za-z]+)/([0-9A-Za-z]+)$`)
)

// ParseAddress reads a join URL. Its errors do not repeat the credential.
func ParseAddress(text string) (Address, error) {
	text = strings.TrimSpace(text)
	if part := ownForm.FindStringSubmatch(text); part != nil {
		if _, _, err := net.SplitHostPort(part[2]); err == nil {
			return Address{servers: part[2], fingerprint: part[3], run: ownRun, credential: part[1]}, nil
		}
	}
	if part := outsideForm.FindStringSubmatch(text); part != nil && checkServers(part[1]) == nil {
		return Address{servers: part[1], run: part[2], credential: part[3]}, nil
	}
	return Address{}, errors.New("it is not a whole join URL; copy the one that the coordinator printed, " +
		"or wrote to join-url in its folder")
}

func checkServers(servers string) error {
	for server := range strings.SplitSeq(servers, ",") {
		u, err := url.Parse(server)
		if err != nil || u.Hostname() == "" || !slices.Contains([]string{"nats", "tls", "ws", "wss"}, u.Scheme) {
			return errors.New("want nats://HOST:PORT or tls://HOST:PORT, or several with commas")
		}
	}
	return nil
}

// URL returns the join URL, credential included.
func (a Address) URL() string {
	if a.fingerprint != "" {
		return fmt.Sprintf("%s%s@%s/%s", ownScheme, a.credential, a.servers, a.fingerprint)
	}
	return fmt.Sprintf("%s/%s/%s", a.servers, a.run, a.credential)
}

// String returns the hosts alone, for messages.
func (a Address) String() string {
	if a.fingerprint != "" {
		return a.servers
	}
	var hosts []string
	for server := range strings.SplitSeq(a.servers, ",") {
		if u, err := url.Parse(server); err == nil {
			hosts = append(hosts, u.Host)
		}
	}
	return strings.Join(hosts, ",")
}
