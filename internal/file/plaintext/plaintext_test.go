package plaintext

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

func encode(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	encoded, err := e.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func wantText(t *testing.T, legacy encoding.Encoding, raw, want string) {
	t.Helper()
	got, err := io.ReadAll(NewReader(iotest.HalfReader(strings.NewReader(raw)), legacy))
	if err != nil || string(got) != want {
		t.Errorf("got %.80q (%d bytes), %v; want %.80q (%d bytes)", got, len(got), err, want, len(want))
	}
}

func TestUnicodeForms(t *testing.T) {
	const text = "N+羽生善治\n[White \"Réti\"]\n+7776FU\n"
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			wantText(t, nil, encode(t, e, strings.ReplaceAll(text, "\n", end)), text)
		}
	}
}

func TestLatin1(t *testing.T) {
	for _, text := range []string{
		`[White "Réti, Richard"]`, `[Black "Hübner"]`, `[White "Jääskeläinen"]`, `[Site "São Paulo"]`,
		"{don’t}", "{élève}", "½-½", "{«bien»}", "{à la}", `[White "Åberg"]`, "{“good” – he said}",
	} {
		wantText(t, charmap.Windows1252, encode(t, charmap.Windows1252, text+"\n"), text+"\n")
	}
}

func TestShiftJIS(t *testing.T) {
	// The second byte of 表 and ソ is a backslash.
	for _, text := range []string{"N+羽生善治", "N-林", "'表ソ", "$EVENT:第1期A級順位戦", "   1 ７六歩(77)", "N+ﾎﾞﾅﾝｻﾞ"} {
		wantText(t, japanese.ShiftJIS, encode(t, japanese.ShiftJIS, text+"\r\n"), text+"\n")
	}
}

func TestJoinedFiles(t *testing.T) {
	wantText(t, charmap.Windows1252, "\ufeffRéti\nH\xfcbner\r\n\ufeffEuwe\n\x1a", "Réti\nHübner\nEuwe\n")
}

func TestNothingIsSplitBetweenBlocks(t *testing.T) {
	for shift := -4; shift <= 2; shift++ {
		padding := strings.Repeat("x", blockSize+shift)
		wantText(t, nil, padding+"\r\n歩\r\n", padding+"\n歩\n")
		wantText(t, nil, padding+"歩歩", padding+"歩歩")
		lines := padding[:10+shift] + "\n" + strings.Repeat("先手の番\n", blockSize/4)
		wantText(t, japanese.ShiftJIS, encode(t, japanese.ShiftJIS, lines), lines)
	}
}

func TestWhatIsNotReadIsNamed(t *testing.T) {
	const text = "手合割：平手\n"
	for raw, want := range map[string]string{
		"\x7fELF\x02\x01\x01\x00\x00\x00":                                       "binary",
		encode(t, unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), text): "UTF-16 without a byte-order mark",
		encode(t, unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), text):    "UTF-16 without a byte-order mark",
		encode(t, utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), text):          "UTF-32",
		encode(t, utf32.UTF32(utf32.BigEndian, utf32.UseBOM), text):             "UTF-32",
		strings.Repeat("a\r\n", blockSize) + "b\nR\xe9ti\n":                     "line 65538 is not UTF-8",
	} {
		_, err := io.ReadAll(NewReader(strings.NewReader(raw), nil))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", raw, err, want)
		}
	}
}

func TestAReadErrorIsNotTheEnd(t *testing.T) {
	broken := errors.New("broken")
	for _, size := range []int{0, 10, 1000, 3 * blockSize} {
		source := io.MultiReader(strings.NewReader(strings.Repeat("a\n", size)), iotest.ErrReader(broken))
		if _, err := io.ReadAll(NewReader(source, nil)); !errors.Is(err, broken) {
			t.Errorf("after %d lines: got %v", size, err)
		}
	}
}

func FuzzNewReader(f *testing.F) {
	for _, seed := range []string{"a\r\nb", "\xff\xfea\x00", "\x95\xe0\x95\xe0", "R\xe9ti", "\x00a\x00b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		got, err := io.ReadAll(NewReader(strings.NewReader(raw), japanese.ShiftJIS))
		if err != nil {
			return
		}
		if !utf8.Valid(got) || strings.Contains(string(got), "\r") {
			t.Errorf("%q is not plain UTF-8", got)
		}
		if utf8.ValidString(raw) && !strings.ContainsAny(raw, "\r\x00\x1a\ufeff") && string(got) != raw {
			t.Errorf("plain text became %q", got)
		}
	})
}
