package atomicfile

import (
	"os"
	"path/filepath"
)

// WritePrivate is WriteBytes for a file that only its owner may ever read. Its
// folder must exist.
func WritePrivate(path string, data []byte) error {
	// A temporary file is private, and WriteBytes keeps a file's mode.
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.tmp")
	if err != nil {
		return writeError(path, err)
	}
	defer func() { _ = os.Remove(temp.Name()) }()
	if err = temp.Close(); err == nil {
		err = WriteBytes(temp.Name(), data)
	}
	if err == nil {
		err = Rename(temp.Name(), path)
	}
	if err != nil {
		return writeError(path, err)
	}
	return nil
}
