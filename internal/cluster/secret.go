package cluster

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"time"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/work"
)

const secretVersion = 1

// secret is what keeps a join URL good when its coordinator restarts.
type secret struct {
	Version    int    `json:"version"`
	Run        string `json:"run"`
	Credential string `json:"credential"`
	// Seed gives the private key of Certificate.
	Seed        []byte `json:"seed"`
	Certificate []byte `json:"certificate"`
	// Port is the last one that was listened on.
	Port int `json:"port,omitempty"`
}

// loadSecret makes a new one unless the folder has one.
func loadSecret(dir string) (s secret, err error) {
	path := filepath.Join(dir, work.SecretFile)
	data, err := os.ReadFile(path)
	switch {
	case dir == "" || errors.Is(err, fs.ErrNotExist):
		return newSecret()
	case err != nil:
		return s, err
	}
	if json.Unmarshal(data, &s) != nil || s.Version != secretVersion || len(s.Seed) != ed25519.SeedSize ||
		len(s.Certificate) == 0 || s.Run == "" || s.Credential == "" {
		return s, fmt.Errorf("%s is damaged or from a later version; remove it, and give the workers the new URL", path)
	}
	return s, nil
}

func newSecret() (secret, error) {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return secret{}, err
	}
	// Workers go by the fingerprint alone, so it needs no name and never expires.
	template := &x509.Certificate{
		SerialNumber: big.NewInt(1), NotBefore: time.Now(), NotAfter: time.Date(9999, 12, 31, 23, 59, 59, 0, time.UTC),
	}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	return secret{
		Version: secretVersion, Run: newID(), Credential: rand.Text(), Seed: private.Seed(), Certificate: certificate,
	}, err
}

// newID returns 60 random bits, as a word that suits any NATS name.
func newID() string { return rand.Text()[:12] }

func (s secret) tlsCertificate() tls.Certificate {
	return tls.Certificate{Certificate: [][]byte{s.Certificate}, PrivateKey: ed25519.NewKeyFromSeed(s.Seed)}
}

func fingerprint(certificate []byte) string { return fmt.Sprintf("%x", sha256.Sum256(certificate)) }

func (s secret) save(dir string, address Address) error {
	if dir == "" {
		return nil
	}
	data, err := json.Marshal(s)
	if err == nil {
		err = atomicfile.WritePrivate(filepath.Join(dir, work.SecretFile), data)
	}
	if err != nil {
		return err
	}
	return atomicfile.WritePrivate(filepath.Join(dir, work.URLFile), []byte(address.URL()+"\n"))
}
