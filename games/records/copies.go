package records

import (
	"archive/zip"
	"hash/crc32"
	"io"
	"os"
	"slices"

	"github.com/sentei/sentei/games"
)

// withoutCopies keeps a folder's games from counting twice where an archive lies
// with its unpacked files. It drops the archive if all of it is unpacked, and
// otherwise those files. What cannot be read stays, to be reported later.
func withoutCopies(game *games.Game, files []string) []string {
	var archives []string
	bySize := map[uint64][]string{}
	for _, path := range files {
		if extensionOf(path) == "zip" {
			archives = append(archives, path)
		} else if info, err := os.Stat(path); err == nil {
			bySize[uint64(info.Size())] = append(bySize[uint64(info.Size())], path)
		}
	}
	sums, dropped := checksums{}, map[string]bool{}
	for _, archive := range archives {
		members := membersOf(game, archive)
		var copies []string
		for _, member := range members {
			alike := bySize[member.UncompressedSize64]
			same := func(path string) bool { return sums.of(path) == int64(member.CRC32) }
			if i := slices.IndexFunc(alike, same); i >= 0 {
				copies = append(copies, alike[i])
			}
		}
		if len(copies) > 0 && len(copies) == len(members) {
			copies = []string{archive}
		}
		for _, path := range copies {
			dropped[path] = true
		}
	}
	return slices.DeleteFunc(files, func(path string) bool { return dropped[path] })
}

// membersOf returns the headers of the files that readArchive would read.
func membersOf(game *games.Game, path string) []*zip.File {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	size, _ := file.Seek(0, io.SeekEnd)
	files, _ := listArchive(file, size)
	return recordMembers(files, game)
}

// checksums holds files' CRC-32, as an archive has it, or -1 for an unreadable one.
type checksums map[string]int64

func (c checksums) of(path string) int64 {
	if sum, known := c[path]; known {
		return sum
	}
	c[path] = -1
	if file, err := os.Open(path); err == nil {
		defer func() { _ = file.Close() }()
		sum := crc32.NewIEEE()
		if _, err := io.Copy(sum, file); err == nil {
			c[path] = int64(sum.Sum32())
		}
	}
	return c[path]
}
