"""The clinical rules. Pure: nothing here touches the web, a file, a template or the clock."""
