// Package containertest lets a fuzzer reach what lies behind a file's checksums.
package containertest

import (
	"bytes"
	"testing"

	"github.com/sentei/sentei/internal/file/container"
)

// Seed adds a file's first two frames to the corpus.
func Seed(f *testing.F, file []byte) {
	const start = 12
	r := bytes.NewReader(file[start:])
	header, _ := container.ReadFrame(r)
	body, err := container.ReadFrame(r)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(header, body)
}

// Framed returns a file of those frames, with sound checksums.
func Framed(format container.Format, frames ...[]byte) []byte {
	var file bytes.Buffer
	_ = format.WriteStart(&file)
	for _, content := range frames {
		_ = container.WriteFrame(&file, content)
	}
	return file.Bytes()
}
