package report

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/internal/file/place"
)

// FileName is the name of a folder's report.
const FileName = "report.html"

// Save writes the page into a folder, and returns its path. It replaces only an
// earlier report of the same subject: if anything else has taken FileName, the
// subject goes in front, as in "b.sentei.report.html".
func (p *Page) Save(dir string, origin Origin) (string, error) {
	plain, named := filepath.Join(dir, FileName), filepath.Join(dir, p.subject+"."+FileName)
	var path string
	switch {
	case p.wrote(named):
		path = named
	case p.wrote(plain) || isFree(plain):
		path = plain
	case isFree(named):
		path = named
	default:
		return "", fmt.Errorf("%s and %s are other files; move one of them", plain, named)
	}
	return path, atomicfile.Write(path, func(w io.Writer) error { return p.Write(w, origin) })
}

// mark stands for the page's subject, near the start of its file.
func (p *Page) mark() string {
	digest := sha256.Sum256([]byte(p.kind + "/" + p.subject))
	return fmt.Sprintf("1:%x", digest[:8])
}

func (p *Page) wrote(path string) bool {
	// Opening a pipe would wait for ever.
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && strings.Contains(place.Head(path), p.mark())
}

func isFree(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
