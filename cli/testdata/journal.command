{
 "version": 1,
 "dir": "/home/me/engine",
 "command": ["match"],
 "args": ["mine", "git=main"],
 "flags": {"sprt": ["0,5"]},
 "players": {"mine": [{"Key": "git", "Value": "my-change"}]},
 "folder_flag": "out"
}
