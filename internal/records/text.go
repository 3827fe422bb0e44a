package records

import (
	"errors"
	"io"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/plaintext"
)

// text is a file's content as plain UTF-8. It remembers how it began and how it
// failed, whatever a game's parser makes of either.
type text struct {
	source io.Reader
	// head is not decoded, since each game would do that in its own way.
	head headBuffer
	err  error
}

func newText(game *games.Game, plain io.Reader) *text {
	t := new(text)
	t.source = plaintext.NewReader(io.TeeReader(plain, &t.head), game.LegacyEncoding)
	return t
}

func (t *text) Read(p []byte) (int, error) {
	n, err := t.source.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		t.err = err
	}
	return n, err
}

// headBuffer keeps the first headBytes that are written to it.
type headBuffer []byte

func (h *headBuffer) Write(p []byte) (int, error) {
	*h = append(*h, p[:min(len(p), headBytes-len(*h))]...)
	return len(p), nil
}
