package records

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sentei/sentei/games"
)

// IsArchive reports whether a file that starts with these four bytes or more is a
// zip archive, whose game Detect can tell but DetectStream cannot.
func IsArchive(head []byte) bool { return packing(string(head)) == "zip" }

var errNoMember = fmt.Errorf("%w in this archive", errNoRecord)

// readArchive reads the records in a zip archive as it would those in a folder.
func (r *reader) readArchive(ctx context.Context, name string, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		return pathFault(name, err)
	}
	files, err := listArchive(file, info.Size())
	if err != nil {
		return pathFault(name, err)
	}
	members := recordMembers(files, r.game)
	if len(members) == 0 {
		err := fmt.Errorf("%w for %s (.%s)", errNoMember, r.game.Name, strings.Join(extensions(r.game), ", ."))
		if other := detectMembers(files, r.options.Games); other != nil {
			err = fmt.Errorf("%w; it looks like %s", err, other.Name)
		}
		return &Fault{File: name, Err: err}
	}
	// The members share one allowance, and what they declare is checked first.
	allowed, declared := &allowance{packed: info.Size()}, allowance{packed: info.Size()}
	for _, member := range members {
		if declared.plain += int64(min(member.UncompressedSize64, 1<<62)); declared.exceeded() {
			return &Fault{File: name, Err: errExpansion}
		}
	}
	read := func(member *zip.File) error {
		name := name + "/" + r.memberName(member)
		raw, err := openMember(member)
		if err != nil {
			return pathFault(name, err)
		}
		defer func() { _ = raw.Close() }()
		// Progress is in the archive's bytes, so the member's are scaled down.
		scale, owed := float64(member.CompressedSize64)/float64(max(member.UncompressedSize64, 1)), 0.0
		count := func(bytes int) {
			owed += scale * float64(bytes)
			r.advance(int(owed))
			owed -= float64(int(owed))
		}
		return r.readStream(ctx, name, &meter{ctx: ctx, source: labelled{raw, "zip"}, count: count}, allowed)
	}
	if len(members) == 1 {
		return read(members[0])
	}
	return readEach(r, name, "archive", members, read)
}

// listArchive returns the files that are not hidden, in order of name.
func listArchive(file io.ReaderAt, size int64) ([]*zip.File, error) {
	archive, err := zip.NewReader(file, size)
	// No member is ever written to disk, so none has a harmful path.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, fmt.Errorf("the zip data is damaged or cut short: %w", err)
	}
	var files []*zip.File
	room := uint64(size)
	for _, member := range archive.File {
		if member.Name == "xl/workbook.xml" {
			return nil, errors.New("it is a spreadsheet; save it as CSV")
		}
		if member.CompressedSize64 > room {
			return nil, errors.New("the zip data is damaged: its files overlap")
		}
		room -= member.CompressedSize64
		member.Name = strings.ReplaceAll(member.Name, `\`, "/")
		hidden := func(part string) bool { return strings.HasPrefix(part, ".") && part != "." && part != ".." }
		if member.Mode().IsRegular() && !slices.ContainsFunc(strings.Split(member.Name, "/"), hidden) {
			files = append(files, member)
		}
	}
	slices.SortStableFunc(files, func(a, b *zip.File) int {
		return slices.Compare(strings.Split(a.Name, "/"), strings.Split(b.Name, "/"))
	})
	return files, nil
}

// recordMembers chooses files by extension. If that gives none, it goes by their
// content: lists of openings are often .txt files, as their README is.
func recordMembers(files []*zip.File, game *games.Game) []*zip.File {
	keep := func(wanted func(*zip.File) bool) []*zip.File {
		return slices.DeleteFunc(slices.Clone(files), func(member *zip.File) bool { return !wanted(member) })
	}
	named := keep(func(member *zip.File) bool {
		extension := extensionOf(member.Name)
		if game.BookFormat != nil && extension == game.BookFormat.Extension {
			return isBook(game, memberHead(member))
		}
		return extension == "zip" || slices.Contains(extensions(game), extension)
	})
	switch {
	case len(named) > 0:
		return named
	case len(files) > maxUnnamed:
		return nil
	}
	shown := keep(func(member *zip.File) bool { return bestGame(memberHead(member), []*games.Game{game}) != nil })
	foreign := keep(func(member *zip.File) bool { return game.Unread[extensionOf(member.Name)] != "" })
	if len(shown) > 0 {
		return shown
	}
	// Reading one gives the advice.
	return foreign
}

// maxUnnamed bounds the files of an archive that are told by their content alone.
const maxUnnamed = 200

func openMember(member *zip.File) (io.ReadCloser, error) {
	if member.Flags&1 != 0 {
		return nil, errors.New("it is encrypted; unpack the archive first")
	}
	raw, err := member.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, errors.New("it is compressed by a method other than deflate; unpack the archive first")
	} else if err != nil {
		return nil, damaged("zip", err)
	}
	return raw, nil
}

func memberHead(member *zip.File) []byte {
	raw, err := openMember(member)
	if err != nil {
		return nil
	}
	defer func() { _ = raw.Close() }()
	return readHead(raw)
}

func (r *reader) memberName(member *zip.File) string {
	if legacy := r.game.LegacyEncoding; legacy != nil && !utf8.ValidString(member.Name) {
		name, _ := legacy.NewDecoder().String(member.Name)
		return name
	}
	return member.Name
}

// detectMembers returns the game of the first file that shows one. Files with a
// game's extension are asked first.
func detectMembers(files []*zip.File, candidates []*games.Game) *games.Game {
	named := slices.DeleteFunc(slices.Clone(files), func(member *zip.File) bool {
		return gameOfExtension(member.Name, candidates) == nil
	})
	files = append(named, files...)
	for _, member := range files[:min(len(files), headFiles)] {
		if game := detectHead(member.Name, memberHead(member), candidates); game != nil {
			return game
		}
	}
	return nil
}

// readSpooled reads an archive from a pipe through a copy, since its index is at its end.
func (r *reader) readSpooled(ctx context.Context, name string, source io.Reader) error {
	file, err := os.CreateTemp("", "sentei-")
	if err == nil {
		defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
		_, err = io.Copy(file, &meter{ctx: ctx, source: source})
	}
	if err != nil {
		return fileError(ctx, name, err)
	}
	return r.readArchive(ctx, name, file)
}
