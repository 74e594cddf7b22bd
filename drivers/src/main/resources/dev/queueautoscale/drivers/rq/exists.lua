return {call('EXISTS', KEYS[1])}
