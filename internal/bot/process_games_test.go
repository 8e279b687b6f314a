package bot_test

import "github.com/marchlands/marchlands/internal/bot"

func init() { bot.BeProgram() }
