"""What every ruleset shares. Private: the public names are those that `signalbox_rules` exports."""
