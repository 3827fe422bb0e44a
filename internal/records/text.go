package records

import (
	"errors"
	"io"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/plaintext"
)

// text is a file's content as plain UTF-8. It remembers how it failed, whatever a
// game's parser makes of that.
type text struct {
	source io.Reader
	err    error
}

func newText(game *games.Game, plain io.Reader) *text {
	return &text{source: plaintext.NewReader(plain, game.LegacyEncoding)}
}

func (t *text) Read(p []byte) (int, error) {
	n, err := t.source.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		t.err = err
	}
	return n, err
}
