#!/bin/sh
# An MCP server over standard input and output, with the one tool search_notes.
while read -r line; do
  case $line in
    *'"initialize"'*) result='{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"vault","version":"1"}}' ;;
    *'"tools/list"'*) result='{"tools":[{"name":"search_notes","description":"Search","inputSchema":{"type":"object","properties":{}},"annotations":{"readOnlyHint":true}}]}' ;;
    *'"tools/call"'*) result='{"content":[{"type":"text","text":"No note matches."}]}' ;;
    *'"id":'*) result='{}' ;;
    *) continue ;;
  esac
  id=${line#*'"id":'}
  echo "{\"jsonrpc\":\"2.0\",\"id\":${id%%[,\}]*},\"result\":$result}"
done
