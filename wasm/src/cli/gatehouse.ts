#!/usr/bin/env node
import { start } from "./main.js";

void start();
