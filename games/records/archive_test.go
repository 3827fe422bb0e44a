package records

import (
	"archive/zip"
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

// zipped makes an archive from names and contents in turn.
func zipped(files ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		w, _ := archive.Create(file[0])
		_, _ = io.WriteString(w, file[1])
	}
	_ = archive.Close()
	return packed.String()
}

// forged makes an archive of one file, whatever its header says.
func forged(header zip.FileHeader, content string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	w, _ := archive.CreateRaw(&header)
	_, _ = io.WriteString(w, content)
	_ = archive.Close()
	return packed.String()
}

func TestAnArchiveReadsLikeAFolder(t *testing.T) {
	content := zipped("z.PGN", foolsMate, "README.md", "about", "b/", "", `b\c\d.pgn.gz`, gzipped(foolsMate),
		"__MACOSX/._z.PGN", "\x00\x05", "../up.pgn", badGame+foolsMate)
	folder := t.TempDir()
	path := put(t, folder, "games.zip", content)
	put(t, folder, "photos.zip", zipped("a.jpg", "\x00", "b.jpg", "\x00"))
	put(t, folder, "program.zip", zipped("a.exe", "\x00"))
	for input, name := range map[string]string{path: path, folder: path, "-": "standard input"} {
		var names []string
		options := Options{Stdin: strings.NewReader(content), OnFile: func(name string) { names = append(names, name) }}
		read, skipped, err := readAll(t.Context(), chess.Game(), options, input)
		if want := []string{name + "/../up.pgn", name + "/b/c/d.pgn.gz", name + "/z.PGN"}; !slices.Equal(names, want) {
			t.Errorf("%s: read %q, want %q", input, names, want)
		}
		if err != nil || len(read) != 3 || len(skipped) != 1 || skipped[0].File != names[0] || skipped[0].Line != 3 {
			t.Errorf("%s: %d read, skipped %v, %v", input, len(read), skipped, err)
		}
		if game := Detect(input, both()); input != "-" && (game == nil || game.Name != "chess") {
			t.Errorf("%s is not detected as chess", input)
		}
	}
}

func TestAnArchiveOfTextFilesIsReadByContent(t *testing.T) {
	archive := strings.NewReader(zipped("README.txt", "Openings of 2 plies\n", "ply2.txt", usiLine))
	read, _, err := readAll(t.Context(), shogi.Game(), Options{Strict: true, Stdin: archive}, "-")
	if err != nil || len(read) != 1 {
		t.Errorf("%d read, %v", len(read), err)
	}
}

func TestUnusableArchives(t *testing.T) {
	sound, size := zipped("a.pgn", foolsMate), uint64(len(foolsMate))
	stored := func(change func(*zip.FileHeader)) string {
		header := zip.FileHeader{Name: "a.pgn", CompressedSize64: size, UncompressedSize64: size, CRC32: 1}
		change(&header)
		return forged(header, foolsMate)
	}
	// Each of these is within the limit by itself.
	large := strings.Repeat(zstded("%"+strings.Repeat("x", 1<<20)+"\n"), 40) + zstded(foolsMate)
	for _, test := range []struct{ content, want string }{
		{sound[:len(sound)-9], "cut short"},
		{zipped(), "no usable record in this archive"},
		{zipped("a.usi", usiLine, "b.usi", usiLine), "it looks like shogi"},
		{zipped("inner.zip", sound), "inner.zip: it is a zip file; unpack it first"},
		{zipped("xl/workbook.xml", ""), "save it as CSV"},
		{zipped("a.pgn.zst", large, "b.pgn.zst", large), "b.pgn.zst: it unpacks to over 200 times"},
		{zipped(slices.Repeat([]string{"a.bin", kingsPawn}, maxBooks+1)...), "more than 8 opening books"},
		{stored(func(*zip.FileHeader) {}), "checksum"},
		{stored(func(h *zip.FileHeader) { h.Flags = 1 }), "encrypted"},
		{stored(func(h *zip.FileHeader) { h.Method = 14 }), "other than deflate"},
		{stored(func(h *zip.FileHeader) { h.UncompressedSize64 = 5 }), "zip data is damaged"},
		{stored(func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 63 }), "a.zip: it unpacks to over 200 times"},
		{stored(func(h *zip.FileHeader) { h.CompressedSize64 = 1 << 20 }), "overlap"},
	} {
		_, _, err := readAll(t.Context(), chess.Game(), Options{}, put(t, t.TempDir(), "a.zip", test.content))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %s", err, test.want)
		}
	}
}

func TestAnArchiveBesideItsUnpackedFilesCountsOnce(t *testing.T) {
	const a, b, c = "1. a3 *\n", "1. b3 *\n", "1. c3 *\n"
	for want, unpacked := range map[string][]string{
		"a2a3 b2b3":      {a, b},
		"b2b3 a2a3":      {b, a},
		"c2c3 a2a3 b2b3": {b, c},
	} {
		folder := t.TempDir()
		put(t, folder, "z.zip", zipped("a.pgn", a, "README", "words", "b.pgn", b))
		put(t, folder, "1.pgn", unpacked[0])
		put(t, folder, "2.pgn", unpacked[1])
		read, _, err := readAll(t.Context(), chess.Game(), Options{}, folder)
		var got []string
		for _, record := range read {
			got = append(got, record.Start.FormatMove(record.Moves[0]))
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("got %q, %v, want %s", got, err, want)
		}
	}
}
