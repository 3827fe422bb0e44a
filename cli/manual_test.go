package cli

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedCode   = regexp.MustCompile("(?ms)^```.*?^```$")
	markdownLink = regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]*))?\)`)
	headingLine  = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor  = regexp.MustCompile(`[^\pL\pN _-]`)
	// pathMention finds pages that code names, and packages that the manual's go commands name.
	pathMention = regexp.MustCompile(`\b(docs/[\w-]+\.md)|go (?:doc|test|run) (?:-all )?\./([\w/]+)`)
	commandLine = regexp.MustCompile(`(?m)^(?:\./)?sentei (.*)$`)
	longFlag    = regexp.MustCompile(` --([a-z][\w-]*)`)
)

// repositoryFiles returns the text of the files with one of the extensions, by path.
func repositoryFiles(t *testing.T, extensions ...string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "node_modules", "runs", "shared"}, entry.Name()):
			return fs.SkipDir
		case slices.Contains(extensions, path.Ext(name)):
			files[name] = readRepositoryFile(t, name)
		}
		return nil
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("%d files, error %v", len(files), err)
	}
	return files
}

// anchors returns the names by which GitHub links to a page's headings.
func anchors(page string) (names []string) {
	for _, heading := range headingLine.FindAllStringSubmatch(fencedCode.ReplaceAllString(page, ""), -1) {
		name := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}

func TestManualLinksResolve(t *testing.T) {
	pages, linked := repositoryFiles(t, ".md"), map[string]bool{}
	for name, page := range pages {
		for _, link := range markdownLink.FindAllStringSubmatch(fencedCode.ReplaceAllString(page, ""), -1) {
			target, anchor := name, link[2]
			if link[1] != "" {
				target = path.Join(path.Dir(name), link[1])
			}
			linked[target] = linked[target] || name == "README.md"
			if _, err := os.Stat("../" + target); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if anchor != "" && !slices.Contains(anchors(pages[target]), anchor) {
				t.Errorf("%s: %s has no heading %q", name, target, anchor)
			}
		}
	}
	for name := range pages {
		if path.Dir(name) == "docs" && !linked[name] {
			t.Errorf("README.md has no link to %s", name)
		}
	}
}

func TestManualPagesAndPackagesThatAreNamedExist(t *testing.T) {
	for name, text := range repositoryFiles(t, ".md", ".go", ".yaml", ".js", ".html", ".c", ".h") {
		if name == "CHANGELOG.md" { // It names what is gone.
			continue
		}
		for _, mention := range pathMention.FindAllStringSubmatch(text, -1) {
			target := mention[1] + mention[2]
			if _, err := os.Stat("../" + target); err != nil && target != "cmd/othello" {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func TestManualShowsOnlyCommandsAndFlagsThatExist(t *testing.T) {
	root, shown := freshRoot(), 0
	for name, page := range repositoryFiles(t, ".md") {
		for _, code := range fencedCode.FindAllString(strings.ReplaceAll(page, "\\\n", " "), -1) {
			for _, line := range commandLine.FindAllStringSubmatch(code, -1) {
				shown++
				words, _, _ := strings.Cut(line[1], " #")
				cmd, _, err := root.Find(strings.Fields(words))
				if err != nil || cmd == root && !strings.ContainsAny(words[:1], `"-`) {
					t.Errorf("%s: there is no command for %q", name, line[0])
					continue
				}
				inner := cmd
				if cmd.Name() == "add" { // Its folder is followed by another command.
					inner, _, _ = root.Find(strings.Fields(words)[3:])
				}
				for _, flag := range longFlag.FindAllStringSubmatch(words, -1) {
					if cmd.Flag(flag[1]) == nil && inner.Flag(flag[1]) == nil {
						t.Errorf("%s: %s has no flag --%s", name, cmd.CommandPath(), flag[1])
					}
				}
			}
		}
	}
	if shown == 0 {
		t.Error("found no command in the manual")
	}
}
