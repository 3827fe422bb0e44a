package records

import (
	"errors"
	"io"

	"github.com/sentei/sentei/internal/plaintext"
)

// text is a file's content as plain UTF-8. It remembers how it began and how it
// failed, whatever a game's parser makes of either.
type text struct {
	source io.Reader
	close  func()
	head   []byte
	err    error
}

func newText(raw io.Reader) (*text, error) {
	plain, release, err := Unpack(raw)
	if err != nil {
		return nil, err
	}
	return &text{source: plaintext.NewReader(plain), close: release}, nil
}

func (t *text) Read(p []byte) (int, error) {
	n, err := t.source.Read(p)
	t.head = append(t.head, p[:min(n, headBytes-len(t.head))]...)
	if err != nil && !errors.Is(err, io.EOF) {
		t.err = err
	}
	return n, err
}
