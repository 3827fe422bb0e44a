package records

import (
	"bufio"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
)

const (
	bufferSize = 64 << 10
	// sniffBytes covers the mark of a tar archive, which lies deepest.
	sniffBytes = 512
	// Some downloads compress a file twice.
	maxLayers = 3
)

// Unpack undoes any file's compression, which it tells from the content, within
// the limits on size. The caller calls release when it has finished reading,
// unless there is an error.
func Unpack(raw io.Reader) (plain io.Reader, release func(), err error) {
	allowed := new(allowance)
	return unpackWithin(counter{raw, &allowed.packed}, allowed)
}

func unpackWithin(raw io.Reader, allowed *allowance) (plain io.Reader, release func(), err error) {
	if plain, release, err = unpack(raw, 0); err != nil {
		return nil, nil, err
	}
	return bounded{plain, allowed}, release, nil
}

func unpack(raw io.Reader, layers int) (plain *bufio.Reader, release func(), err error) {
	buffered := bufio.NewReaderSize(raw, bufferSize)
	head, err := buffered.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, nil, err
	}
	format := packing(string(head))
	var inner io.Reader
	releaseInner := func() {}
	switch {
	case format == "":
		return buffered, releaseInner, nil
	case layers == maxLayers:
		return nil, nil, errors.New("it is compressed too many times over")
	case format == "gzip":
		if inner, err = gzip.NewReader(buffered); err != nil {
			return nil, nil, damaged(format, err)
		}
	case format == "bzip2":
		inner = bzip2.NewReader(buffered)
	case format == "zstd":
		window := zstd.WithDecoderMaxWindow(maxWindow)
		decoder, err := zstd.NewReader(buffered, zstd.WithDecoderConcurrency(1), window)
		if err != nil {
			return nil, nil, damaged(format, err)
		}
		inner, releaseInner = decoder, decoder.Close
	default:
		return nil, nil, fmt.Errorf("it is a %s file; unpack it first", format)
	}
	plain, releaseRest, err := unpack(labelled{inner, format}, layers+1)
	if err != nil {
		releaseInner()
		return nil, nil, err
	}
	return plain, func() { releaseRest(); releaseInner() }, nil
}

// packing names the compression or archive format that a file starts with.
func packing(head string) string {
	at := func(offset int, mark string) bool {
		return len(head) > offset && strings.HasPrefix(head[offset:], mark)
	}
	switch {
	case at(0, "\x1f\x8b"):
		return "gzip"
	// Parallel zstd, which Lichess uses, starts with a skippable frame.
	case at(0, "\x28\xb5\x2f\xfd"), at(1, "\x2a\x4d\x18") && head[0]&0xf0 == 0x50:
		return "zstd"
	case at(0, "BZh") && at(4, "1AY&SY"):
		return "bzip2"
	case at(0, "PK\x03\x04"), at(0, "PK\x05\x06"):
		return "zip"
	case at(0, "\xfd7zXZ"):
		return "xz"
	case at(0, "7z\xbc\xaf"):
		return "7z"
	case at(0, "Rar!\x1a"):
		return "rar"
	case at(257, "ustar\x00"), at(257, "ustar  \x00"):
		return "tar"
	}
	return ""
}

// labelled puts a decompressor's terse errors into words.
type labelled struct {
	source io.Reader
	format string
}

func (l labelled) Read(p []byte) (int, error) {
	n, err := l.source.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = damaged(l.format, err)
	}
	return n, err
}

func damaged(format string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the %s data is cut short", format)
	}
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		return fmt.Errorf("the zstd data needs a window of over %d MiB; unpack it first", maxWindow>>20)
	}
	return fmt.Errorf("the %s data is damaged: %w", format, err)
}
