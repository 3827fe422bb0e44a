package lines

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestALongLineIsCutAndCostsOnlyItself(t *testing.T) {
	const limit, buffer = 40, 16
	fits := strings.Repeat("a", limit-1) + "\n"
	source := bufio.NewReaderSize(strings.NewReader(fits+strings.Repeat("b", 1000)+"\nlast"), buffer)
	if line, err := Read(source, limit); string(line) != fits || err != nil {
		t.Errorf("read %q, %v", line, err)
	}
	if line, err := Read(source, limit); len(line) <= limit || len(line) > limit+buffer || err != nil {
		t.Errorf("kept %d bytes, %v", len(line), err)
	}
	if line, err := Read(source, limit); string(line) != "last" || !errors.Is(err, io.EOF) {
		t.Errorf("read %q, %v", line, err)
	}
}

func TestCells(t *testing.T) {
	for row, want := range map[string][]string{
		" a ;;b;;\r\n":      {"a", "", "b"},
		"a; \"b;\"\"c\" \n": {"a", `b;"c`},
		`a;"b`:              nil,
	} {
		if cells, err := AppendCells(nil, row, ';'); !slices.Equal(TrimEmpty(cells), want) ||
			(err != nil) != (want == nil) {
			t.Errorf("%q gives %q, %v", row, cells, err)
		}
	}
}
