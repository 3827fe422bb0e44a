package serve

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"unicode"
)

// maxCommand is many times the longest game's position command.
const maxCommand = 1 << 20

// readLines cuts a line that is too long, for obey to refuse.
func readLines(ctx context.Context, in io.Reader, lines chan<- string) {
	defer close(lines)
	reader := bufio.NewReaderSize(in, 1<<16)
	var line []byte
	for {
		part, more, err := reader.ReadLine()
		if len(line) <= maxCommand {
			line = append(line, part...)
		}
		if more {
			continue
		}
		select {
		case lines <- string(line):
		case <-ctx.Done():
			return
		}
		if line = line[:0]; err != nil {
			return
		}
	}
}

// printer writes whole lines from any goroutine, and keeps the first error.
type printer struct {
	mutex  sync.Mutex
	writer io.Writer
	err    error
}

func (p *printer) println(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.err != nil {
		return
	}
	if _, err := io.WriteString(p.writer, text+"\n"); err != nil {
		p.err = fmt.Errorf("write to the engine's output: %w", err)
	}
}

// note prints any text as one info string.
func (p *printer) note(text string) {
	p.println("info string " + strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, shorten(text)))
}

func (p *printer) failure() error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.err
}

func shorten(text string) string {
	const most = 500
	if len(text) > most {
		return text[:most] + "..."
	}
	return text
}
