package spsa

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/sentei/sentei/internal/file/plaintext"
)

const largestFile = 4 << 20

// File is a file of parameters, as other tuners read it.
type File struct {
	// JSON tells weather-factory's form from lines.
	JSON bool

	// content is the text with blanks for its comment lines.
	text, content string
	values        []span
	lineOf        map[string]int
	use           func(Param) error
}

// span is where a parameter's value stands in the text.
type span struct {
	name         string
	from, to     int
	decimalComma bool
}

// commentLine also takes the fences of text that was copied from a chat or an issue.
var commentLine = regexp.MustCompile("(?m)^[ \t]*(\"?#|//|```).*")

// ReadFile is Parse for a user's file. Its errors name the path.
func ReadFile(path string, use func(Param) error) (f *File, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	text, err := io.ReadAll(io.LimitReader(plaintext.NewReader(file, charmap.Windows1252), largestFile+1))
	if len(text) > largestFile {
		err = errors.New("it is too large for a file of parameters")
	}
	if err == nil {
		f, err = Parse(string(text), use)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return f, nil
}

// Parse reads OpenBench's lines, fishtest's, or weather-factory's JSON. Each
// parameter is passed to use, whose error gets the line's number.
func Parse(text string, use func(Param) error) (*File, error) {
	f := &File{text: text, lineOf: map[string]int{}, use: use}
	f.content = commentLine.ReplaceAllStringFunc(text, func(line string) string {
		return strings.Repeat(" ", len(line))
	})
	parse := f.parseLines
	if f.JSON = strings.HasPrefix(strings.TrimSpace(f.content), "{"); f.JSON {
		parse = f.parseJSON
	}
	if line, err := parse(); err != nil {
		return nil, fmt.Errorf("line %d: %w", line, err)
	}
	if len(f.values) == 0 {
		return nil, errors.New("it holds no parameter lines; " + wantLine)
	}
	return f, nil
}

func (f *File) add(p Param, line int, value span) error {
	if first := f.lineOf[strings.ToLower(p.Name)]; first > 0 {
		return fmt.Errorf("%s is already on line %d", p.Name, first)
	}
	if !p.Real {
		// Those tools report unrounded values, which are pasted into the next run.
		p.Start, p.Min, p.Max = math.Round(p.Start), math.Ceil(p.Min), math.Floor(p.Max)
	}
	if err := p.Validate(); err != nil {
		return err
	}
	value.name = p.Name
	f.values, f.lineOf[strings.ToLower(p.Name)] = append(f.values, value), line
	return f.use(p)
}

// With returns the file's text with other values, and all else as it was.
func (f *File) With(value func(name string) float64) string {
	var text strings.Builder
	done := 0
	for _, s := range f.values {
		number := Format(value(s.name))
		if s.decimalComma {
			number = strings.Replace(number, ".", ",", 1)
		}
		text.WriteString(f.text[done:s.from] + number)
		done = s.to
	}
	return text.String() + f.text[done:]
}

// errZero is for a c_end or an r_end, where in a Param zero means that none was given.
func errZero(name, column string) error {
	meaning := map[string]string{"c_end": "step", "r_end": "learning rate"}[column]
	return fmt.Errorf("%s: the %s, %s, is 0, with which nothing would be tuned", name, meaning, column)
}
