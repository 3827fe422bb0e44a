package records

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/sentei/sentei/games"
)

// Seen remembers games by a digest of 16 bytes each. The zero value is empty.
type Seen struct {
	digests map[[16]byte]struct{}
	buffer  []byte
}

// Add reports whether the game is new. Games are the same if they have the same
// start and the same moves, whatever their names, results or move counters.
func (s *Seen) Add(record games.Record) bool {
	s.buffer = binary.LittleEndian.AppendUint64(s.buffer[:0], record.Start.Status().Key)
	for _, m := range record.Moves {
		s.buffer = binary.LittleEndian.AppendUint32(s.buffer, uint32(m))
	}
	sum := sha256.Sum256(s.buffer)
	if s.digests == nil {
		s.digests = map[[16]byte]struct{}{}
	}
	before := len(s.digests)
	s.digests[[16]byte(sum[:])] = struct{}{}
	return len(s.digests) > before
}
