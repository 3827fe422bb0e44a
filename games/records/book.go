package records

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/sentei/sentei/games"
)

// maxBooks bounds the books in an archive, since a small one can give many walks.
const maxBooks = 8

// ReadBook reads an opening book in the game's BookFormat, compressed or not. Of
// several in an archive it reads the first.
func ReadBook(ctx context.Context, game *games.Game, path string) (games.Book, error) {
	if game.BookFormat == nil {
		return nil, fmt.Errorf("%s has no format of opening books", game.Name)
	}
	var book games.Book
	r := reader{game: game, yield: func(games.Record, error) bool { return true }}
	r.onBook = func(_ context.Context, read games.Book) error {
		book = read
		return errStopped
	}
	if err := r.readAll(ctx, []string{path}); err != nil && book == nil {
		return nil, err
	}
	if book == nil {
		return nil, &Fault{File: path, Err: fmt.Errorf("it holds records, not a .%s book", game.BookFormat.Extension)}
	}
	return book, nil
}

// isBook reports whether unpacked bytes are the start of a book for the game.
func isBook(game *games.Game, head []byte) bool {
	format := game.BookFormat
	if format != nil && !format.Binary {
		head, _ = io.ReadAll(newText(game, bytes.NewReader(head)))
	}
	return format != nil && format.Holds(head)
}

func (r *reader) readBook(ctx context.Context, name string, plain io.Reader) error {
	if r.books++; r.books > maxBooks {
		return &Fault{File: name, Err: fmt.Errorf("the archive has more than %d opening books; unpack it", maxBooks)}
	}
	if !r.game.BookFormat.Binary {
		plain = newText(r.game, plain)
	}
	book, err := r.game.BookFormat.Read(plain)
	if bad, ok := errors.AsType[*games.RecordError](err); ok {
		return &Fault{name, bad.Line, bad.Err}
	}
	if err == nil {
		err = r.onBook(ctx, book)
	}
	if err != nil && !errors.Is(err, errStopped) {
		return fileError(ctx, name, err)
	}
	return err
}
