package cluster

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// replyTimeout is how long a reply is waited for, and retryDelay is the wait before
	// anything is tried again.
	replyTimeout = 5 * time.Second
	retryDelay   = 250 * time.Millisecond
	// setUpTime replaces replyTimeout where there is no second try.
	setUpTime = time.Minute

	// leastPayload is the smallest max_payload that has room for a heartbeat.
	leastPayload = 4 << 10
	// largestInline is the size above which data goes through the object store.
	largestInline = 128 << 10
)

var (
	errCredential  = errors.New("the credential in the join URL is wrong")
	errPayload     = errors.New("raise max_payload in the NATS server's configuration")
	errFingerprint = errors.New("the server's certificate does not have the fingerprint in the join URL")
)

// link is a connection that mends itself. All that it carries is sealed with the
// credential, so that the other users of an outside server get nothing.
type link struct {
	names
	conn   *nats.Conn
	js     jetstream.JetStream
	cipher cipher.AEAD
	// broken ends, with the cause, once the link is beyond mending.
	broken context.Context
}

// dial tries once. See isPermanent for the errors that another try would repeat.
func dial(a Address, options ...nats.Option) (*link, error) {
	aead, err := newCipher(a.credential)
	if err != nil {
		return nil, err
	}
	broken, fail := context.WithCancelCause(context.Background())
	url := a.servers
	if a.fingerprint != "" {
		url = "tls://" + url
		options = append(options, nats.UserInfo(workerUser, a.credential), nats.Secure(pinned(a.fingerprint, fail)))
	}
	conn, err := nats.Connect(url, append([]nats.Option{
		nats.Name("sentei"), nats.Timeout(replyTimeout), nats.PingInterval(replyTimeout),
		nats.MaxReconnects(-1), nats.ReconnectWait(retryDelay), nats.ReconnectJitter(retryDelay, retryDelay),
		// What cannot be sent now is sent afresh later, if it is still wanted.
		nats.ReconnectBufSize(-1),
		// Without a handler the client prints to standard error.
		nats.ErrorHandler(func(*nats.Conn, *nats.Subscription, error) {}),
		nats.ClosedHandler(func(conn *nats.Conn) { fail(explain(conn.LastError())) }),
	}, options...)...)
	if err != nil {
		fail(explain(err))
		return nil, context.Cause(broken)
	}
	if most := conn.MaxPayload(); most < leastPayload {
		conn.Close()
		return nil, fmt.Errorf("its messages hold %d bytes, and a run needs %d; %w", most, leastPayload, errPayload)
	}
	js, err := jetstream.New(conn, jetstream.WithDefaultTimeout(replyTimeout))
	if err != nil {
		conn.Close()
	}
	return &link{names{a.run}, conn, js, aead, broken}, err
}

func newCipher(credential string) (cipher.AEAD, error) {
	key, err := hkdf.Key(sha256.New, []byte(credential), nil, "sentei messages", 32)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// pinned trusts one certificate, and no authority.
func pinned(wanted string, fail func(error)) *tls.Config {
	return &tls.Config{
		MinVersion: tls.VersionTLS13, InsecureSkipVerify: true,
		VerifyConnection: func(state tls.ConnectionState) error {
			if len(state.PeerCertificates) == 0 || fingerprint(state.PeerCertificates[0].Raw) != wanted {
				fail(errFingerprint)
				return errFingerprint
			}
			return nil
		},
	}
}

func explain(err error) error {
	switch {
	case err == nil:
		return nats.ErrConnectionClosed
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("the server refused the credential: %w", err)
	case errors.Is(err, nats.ErrMaxPayload):
		return fmt.Errorf("a message is too large for the server; %w", errPayload)
	}
	return err
}

func isPermanent(err error) bool {
	return errors.As(err, new(*tls.CertificateVerificationError)) || slices.ContainsFunc([]error{
		errCredential, errFingerprint, errPayload, nats.ErrAuthorization, nats.ErrSecureConnWanted,
	}, func(cause error) bool { return errors.Is(err, cause) })
}

// inlineLimit is the most data that goes in one message. It leaves room for
// base64, the seal and the server's headers.
func (l *link) inlineLimit() int { return min(largestInline, int(l.conn.MaxPayload()/2)) }

// until returns a context that also ends when the link breaks.
func (l *link) until(ctx context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, stop := context.WithCancelCause(ctx)
	forget := context.AfterFunc(l.broken, func() { stop(context.Cause(l.broken)) })
	return ctx, func(cause error) {
		forget()
		stop(cause)
	}
}

// seal takes one of this package's messages, all of which have a JSON form.
func (l *link) seal(topic string, message any) []byte {
	data, _ := json.Marshal(message)
	return l.cipher.Seal(nil, nil, data, []byte(topic))
}

func (l *link) unseal(topic string, sealed []byte, message any) error {
	data, err := l.cipher.Open(nil, nil, sealed, []byte(topic))
	if err != nil {
		return errCredential
	}
	return json.Unmarshal(data, message)
}

// ask sends a message to the coordinator, and reads its reply.
func (l *link) ask(ctx context.Context, topic string, message, reply any) error {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	msg, err := l.conn.RequestWithContext(ctx, l.subject(topic), l.seal(topic, message))
	if err != nil {
		return explain(err)
	}
	return l.unseal(replyTopic, msg.Data, reply)
}

// reply needs no error: a worker that gets none asks again.
func (l *link) reply(request *nats.Msg, message any) {
	_ = request.Respond(l.seal(replyTopic, message))
}

// sleep reports whether it slept for the whole time.
func sleep(ctx context.Context, span time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(span):
		return true
	}
}

// signal wakes whoever waits on a channel with room for one.
func signal(wake chan struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
