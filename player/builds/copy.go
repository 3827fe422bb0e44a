package builds

import (
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"

	"github.com/sentei/sentei/internal/journal"
)

// copyName matches the names of private copies, and hardly anything else.
var copyName = regexp.MustCompile(`^\.sentei-copy-[A-Z2-7]{10}(\.exe)?$`)

// privateCopy is a hidden copy of a program. It lies in the program's own folder,
// since engines and the system's loader look for files from there.
type privateCopy struct {
	path, hash string
	// file outlives the path, should a clean build remove that.
	file  *os.File
	stamp stamp
	// dismiss ends whatever removes the path after a kill.
	dismiss func()
}

// copyBeside returns nil if the program must run where it is.
func copyBeside(program string) *privateCopy {
	program, err := filepath.EvalSymlinks(program)
	// What has files under its own name would look for them under the copy's.
	if err != nil || isInstalled(program) || !isCompiled(program) || len(namesakes(program)) > 0 {
		return nil
	}
	source, err := os.Open(program)
	if err != nil {
		return nil
	}
	defer func() { _ = source.Close() }()
	dir, name := filepath.Dir(program), ".sentei-copy-"+rand.Text()[:10]
	if strings.EqualFold(filepath.Ext(program), ".exe") {
		name += ".exe"
	}
	removeAbandoned(dir)
	c := &privateCopy{path: filepath.Join(dir, name)}
	c.dismiss = removeAfterKill(c.path)
	if c.hash, err = c.write(source); err != nil {
		c.close()
		return nil
	}
	return c
}

// write fills the path from source, and returns the hash of what it wrote.
func (c *privateCopy) write(source *os.File) (string, error) {
	if _, err := source.Seek(0, io.SeekStart); err != nil {
		return "", err
	}
	held, err := copyTo(c.path, source)
	if err != nil {
		return "", err
	}
	_ = c.file.Close() // It was only read, if there is one.
	c.file, c.stamp = held, stampOf(c.path)
	return journal.HashFile(c.path)
}

// copyTo returns the new file, open for reading and marked as in use.
func copyTo(path string, source io.Reader) (*os.File, error) {
	// A child forked meanwhile would hold the file open for writing, and it could not be run.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return nil, err
	}
	held, err := os.Open(path)
	if err == nil {
		markInUse(held)
		_, err = io.Copy(file, source)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = held.Close()
		return nil, err
	}
	return held, nil
}

// restore puts the copy back if it has gone or changed.
func (c *privateCopy) restore() error {
	if stampOf(c.path) == c.stamp {
		return nil
	}
	_ = os.Remove(c.path) // If it stays, the write fails.
	hash, err := c.write(c.file)
	if err == nil && hash != c.hash {
		c.stamp, err = stamp{size: -1}, errors.New("its copy has been altered")
	}
	return err
}

func (c *privateCopy) close() {
	_ = c.file.Close()
	_ = os.Remove(c.path) // If it stays, the next run removes it.
	c.dismiss()
}

// removeAbandoned removes the copies of runs that had no chance to, as after a power cut.
func removeAbandoned(dir string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); copyName.MatchString(entry.Name()) && !inUse(path) {
			_ = os.Remove(path) // It may be another user's.
		}
	}
}

var systemFolder = regexp.MustCompile(
	`^/(usr/)?(s?bin|lib\w*|share|etc|dev|proc|sys|nix/store|System|opt/homebrew)/|^(?i:\w:\\Windows\\)`)

func isInstalled(path string) bool {
	return systemFolder.MatchString(path) || strings.HasPrefix(path, "/usr/games/")
}

// isCompiled tells ELF, PE and Mach-O programs from scripts.
func isCompiled(path string) bool {
	start := string(head(path, 4))
	return slices.ContainsFunc([]string{"\x7fELF", "MZ", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe"},
		func(magic string) bool { return strings.HasPrefix(start, magic) })
}

// head returns the start of a file, or nothing if it cannot be read.
func head(path string, most int64) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	data, _ := io.ReadAll(io.LimitReader(file, most))
	return data
}

// namesakes returns the settings and networks that share a program's name, as engine.ini does.
func namesakes(program string) (paths []string) {
	for ext := range strings.FieldsSeq("ini cfg conf config toml json yaml yml xml nnue dll") {
		if path := strings.TrimSuffix(program, ".exe") + "." + ext; isFile(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
