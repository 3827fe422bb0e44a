package records

import (
	"bufio"
	"bytes"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/sentei/sentei/games"
)

// How much is looked at to tell the game.
const (
	headBytes   = 128 << 10
	headRecords = 20
	headFiles   = 20
)

// Detect returns the game that a file or folder belongs to, by its content or
// else its extension. It returns nil if it cannot tell, and reads nothing from
// an input that can be read only once.
func Detect(path string, candidates []*games.Game) *games.Game {
	if ReadOnce(path) {
		return nil
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return detectFile(path, candidates)
	}
	var wanted []string
	for _, game := range candidates {
		wanted = append(wanted, extensions(game)...)
	}
	files, _ := listFolder(path, wanted)
	for _, file := range files[:min(len(files), headFiles)] {
		if game := detectFile(file, candidates); game != nil {
			return game
		}
	}
	return nil
}

// DetectStream is Detect for a stream. The reader that it returns gives the whole
// stream, including what was looked at.
func DetectStream(stream io.Reader, candidates []*games.Game) (*games.Game, io.Reader) {
	var seen bytes.Buffer
	game := bestGame(readHead(io.TeeReader(stream, &seen)), candidates)
	return game, io.MultiReader(&seen, stream)
}

func detectFile(path string, candidates []*games.Game) *games.Game {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err == nil {
		start := make([]byte, 4)
		if _, err := file.ReadAt(start, 0); err == nil && IsArchive(start) {
			files, _ := listArchive(file, info.Size())
			return detectMembers(files, candidates)
		}
	}
	return detectHead(path, readHead(file), candidates)
}

func detectHead(name string, head []byte, candidates []*games.Game) *games.Game {
	if game := bestGame(head, candidates); game != nil {
		return game
	}
	return gameOfExtension(name, candidates)
}

func gameOfExtension(name string, candidates []*games.Game) *games.Game {
	extension := extensionOf(name)
	return soleBest(candidates, func(game *games.Game) int {
		if slices.Contains(extensions(game), extension) || game.Unread[extension] != "" {
			return 1
		}
		return 0
	})
}

func readHead(raw io.Reader) []byte {
	plain, release, err := Unpack(raw)
	if err != nil {
		return nil
	}
	defer release()
	// What could be read of a damaged file still shows its game.
	head, _ := io.ReadAll(io.LimitReader(plain, headBytes))
	return head
}

// bestGame returns the game that makes the most sense of the start of a file.
func bestGame(head []byte, candidates []*games.Game) *games.Game {
	if i := slices.IndexFunc(candidates, func(game *games.Game) bool { return isBook(game, head) }); i >= 0 {
		return candidates[i]
	}
	// A game that no line shows gives way to one that some do, whatever it could parse.
	shown := map[*games.Game]int{}
	for _, game := range candidates {
		if lines := linesShowing(game, head); lines > 0 {
			shown[game] = lines
		}
	}
	return soleBest(candidates, func(game *games.Game) int {
		if len(shown) > 0 && shown[game] == 0 && game.ShowsGame != nil {
			return 0
		}
		return shown[game] + parseScore(game, head)
	})
}

func linesShowing(game *games.Game, head []byte) (count int) {
	lines := bufio.NewScanner(newText(game, bytes.NewReader(head)))
	for game.ShowsGame != nil && count < headRecords && lines.Scan() {
		if game.ShowsGame(strings.TrimSpace(lines.Text())) {
			count++
		}
	}
	return count
}

// parseScore grows with the sound records and moves that a game finds in a text.
func parseScore(game *games.Game, head []byte) (score int) {
	seen, initial := 0, game.Start().Status().Key
	for record, err := range parse(game, newText(game, bytes.NewReader(head))) {
		if err != nil {
			continue
		}
		// An empty game shows little: PGN and PSN have the same tags.
		if score++; len(record.Moves) > 0 || record.Start.Status().Key != initial {
			score += headRecords * (1 + len(record.Moves))
		}
		if seen++; seen == headRecords {
			break
		}
	}
	return score
}

// soleBest returns the game whose score is above zero and above all the others.
func soleBest(candidates []*games.Game, score func(*games.Game) int) *games.Game {
	var best *games.Game
	highest := 0
	for _, game := range candidates {
		if s := score(game); s > highest {
			best, highest = game, s
		} else if s == highest {
			best = nil
		}
	}
	return best
}
